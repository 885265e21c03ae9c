package dev.lightcone.net.internal.port;

import static java.util.Objects.requireNonNull;

import io.aeron.driver.DriverConductorProxy;
import io.aeron.driver.MediaDriver;
import io.aeron.driver.media.SendChannelEndpoint;
import io.aeron.driver.media.UdpChannel;
import io.aeron.driver.media.UdpTransportPoller;
import io.aeron.protocol.StatusMessageFlyweight;
import java.net.InetSocketAddress;
import java.nio.ByteBuffer;
import java.util.function.Consumer;
import org.agrona.concurrent.status.AtomicCounter;
import org.jspecify.annotations.Nullable;

/** A send endpoint with no socket of its own: the frames of all publications go to the port. */
final class SendEndpoint extends SendChannelEndpoint {
    private final Consumer<ByteBuffer> frames;
    private @Nullable DriverConductorProxy conductor;

    SendEndpoint(UdpChannel channel, AtomicCounter status, MediaDriver.Context context, Consumer<ByteBuffer> frames) {
        super(channel, status, context);
        this.frames = frames;
    }

    void onStatus(StatusMessageFlyweight status, InetSocketAddress from) {
        onStatusMessage(status, status, StatusMessageFlyweight.HEADER_LENGTH, from, requireNonNull(conductor));
    }

    @Override
    public int send(ByteBuffer buffer) {
        int length = buffer.remaining();
        frames.accept(buffer);
        return length;
    }

    @Override
    public void openChannel(DriverConductorProxy conductor) {
        this.conductor = conductor;
        super.openChannel(conductor);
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
