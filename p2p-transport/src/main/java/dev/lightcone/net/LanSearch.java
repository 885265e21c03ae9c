package dev.lightcone.net;

import dev.lightcone.Listing;
import dev.lightcone.MatchException;
import dev.lightcone.internal.JvmFlag;
import dev.lightcone.net.internal.lan.Seeker;
import dev.lightcone.net.internal.lan.Subnet;
import java.io.IOException;
import java.security.SecureRandom;
import java.util.List;

/**
 * Finds the {@linkplain Network#withListed listed} matches on this machine and on its IPv4 networks, by one broadcast a
 * second for as long as it is polled. It has no thread, and belongs to the one that polls it.
 */
public final class LanSearch implements AutoCloseable {
    private final long startNs = System.nanoTime();
    private final Seeker seeker;
    private boolean isClosed;

    private LanSearch(Seeker seeker) {
        this.seeker = seeker;
    }

    /**
     * Opens a socket, and sends nothing yet.
     *
     * @throws dev.lightcone.LightconeException if the system gives none
     */
    public static LanSearch open() {
        JvmFlag.require();
        try {
            return new LanSearch(new Seeker(Subnet::ofThisMachine, new SecureRandom()));
        } catch (IOException e) {
            throw new MatchException("Can't open a UDP port to search from: " + e.getMessage() + ".", e);
        }
    }

    /** Asks and listens without waiting, and returns the work done. Call it each frame, or a few times a second. */
    public int poll() {
        return isClosed ? 0 : seeker.poll(System.nanoTime() - startNs);
    }

    /**
     * Returns the matches of any game as of the last poll, each once, in the order found. One that stops answering is
     * gone after 3.5 s. The list never changes.
     */
    public List<Listing> matches() {
        return seeker.matches();
    }

    @Override
    public void close() {
        isClosed = true;
        seeker.close();
    }
}
