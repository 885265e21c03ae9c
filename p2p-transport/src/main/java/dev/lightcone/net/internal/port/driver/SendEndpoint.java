package dev.lightcone.net.internal.port.driver;

import io.aeron.driver.DriverConductorProxy;
import io.aeron.driver.MediaDriver;
import io.aeron.driver.media.SendChannelEndpoint;
import io.aeron.driver.media.UdpChannel;
import io.aeron.protocol.StatusMessageFlyweight;
import java.net.InetSocketAddress;
import java.nio.ByteBuffer;
import java.util.function.Consumer;
import org.agrona.concurrent.status.AtomicCounter;
import org.jspecify.annotations.Nullable;

/** A send endpoint with no port of its own: the frames of all publications go to a consumer. */
final class SendEndpoint extends SendChannelEndpoint {
    private final Consumer<ByteBuffer> frames;
    private final DriverConductorProxy conductor;

    SendEndpoint(UdpChannel channel, AtomicCounter status, MediaDriver.Context context, Consumer<ByteBuffer> frames) {
        super(channel, status, context);
        this.frames = frames;
        this.conductor = HiddenSettings.conductor(context);
    }

    void onStatus(StatusMessageFlyweight status, InetSocketAddress from) {
        onStatusMessage(status, status, StatusMessageFlyweight.HEADER_LENGTH, from, conductor);
    }

    @Override
    public int send(ByteBuffer buffer) {
        int length = buffer.remaining();
        frames.accept(buffer);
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
