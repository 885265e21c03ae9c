package dev.lightcone.net.internal.port.driver;

import io.aeron.driver.DataPacketDispatcher;
import io.aeron.driver.MediaDriver;
import io.aeron.driver.media.ReceiveChannelEndpoint;
import io.aeron.driver.media.UdpChannel;
import java.net.InetSocketAddress;
import java.nio.ByteBuffer;
import java.util.function.BiConsumer;
import org.agrona.concurrent.status.AtomicCounter;
import org.jspecify.annotations.Nullable;

/** A receive endpoint with no port of its own: it is given the frames that passed the checks. */
final class ReceiveEndpoint extends ReceiveChannelEndpoint {
    private final BiConsumer<ByteBuffer, InetSocketAddress> statusMessages;

    ReceiveEndpoint(
            UdpChannel channel,
            DataPacketDispatcher dispatcher,
            AtomicCounter status,
            MediaDriver.Context context,
            BiConsumer<ByteBuffer, InetSocketAddress> statusMessages) {
        super(channel, dispatcher, status, context);
        this.statusMessages = statusMessages;
    }

    @Override
    public int sendTo(ByteBuffer buffer, InetSocketAddress to) {
        int length = buffer.remaining();
        statusMessages.accept(buffer, to);
        return length;
    }

    @Override
    public void openDatagramChannel(AtomicCounter status) {
        receiveDatagramChannel = IdleChannel.open();
    }

    @Override
    public @Nullable InetSocketAddress receive(ByteBuffer buffer) {
        return null;
    }

    @Override
    public String bindAddressAndPort() {
        return "";
    }
}
