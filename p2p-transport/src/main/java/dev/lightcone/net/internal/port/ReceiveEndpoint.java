package dev.lightcone.net.internal.port;

import io.aeron.driver.DataPacketDispatcher;
import io.aeron.driver.MediaDriver;
import io.aeron.driver.media.ReceiveChannelEndpoint;
import io.aeron.driver.media.UdpChannel;
import io.aeron.driver.media.UdpTransportPoller;
import java.net.InetSocketAddress;
import java.nio.ByteBuffer;
import org.agrona.concurrent.status.AtomicCounter;

/** A receive endpoint with no socket of its own: the port gives it the frames that passed the checks. */
final class ReceiveEndpoint extends ReceiveChannelEndpoint {
    private final Line statusMessages;

    ReceiveEndpoint(
            UdpChannel channel,
            DataPacketDispatcher dispatcher,
            AtomicCounter status,
            MediaDriver.Context context,
            Line statusMessages) {
        super(channel, dispatcher, status, context);
        this.statusMessages = statusMessages;
    }

    @Override
    public int sendTo(ByteBuffer buffer, InetSocketAddress to) {
        int length = buffer.remaining();
        statusMessages.send(buffer, to);
        return length;
    }

    @Override
    public void openDatagramChannel(AtomicCounter status) {}

    @Override
    public void registerForRead(UdpTransportPoller poller) {}

    @Override
    public String bindAddressAndPort() {
        return "";
    }
}
