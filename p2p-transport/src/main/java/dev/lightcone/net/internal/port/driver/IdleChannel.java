package dev.lightcone.net.internal.port.driver;

import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.channels.DatagramChannel;
import org.agrona.CloseHelper;

/** The driver registers a channel of each endpoint with a selector. This one is never bound, read or written. */
final class IdleChannel {
    private IdleChannel() {}

    static DatagramChannel open() {
        DatagramChannel channel = null;
        try {
            channel = DatagramChannel.open();
            channel.configureBlocking(false);
            return channel;
        } catch (IOException e) {
            CloseHelper.quietClose(channel);
            throw new UncheckedIOException(e);
        }
    }
}
