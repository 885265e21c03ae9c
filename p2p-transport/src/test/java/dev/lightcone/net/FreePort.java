package dev.lightcone.net;

import java.io.IOException;
import java.io.UncheckedIOException;
import java.net.DatagramSocket;

/** Finds a UDP port that was free a moment ago. */
public final class FreePort {
    private FreePort() {}

    public static int find() {
        try (DatagramSocket socket = new DatagramSocket()) {
            return socket.getLocalPort();
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }
}
