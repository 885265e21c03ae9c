package dev.lightcone.net.internal.node;

import static java.util.Objects.requireNonNull;
import static java.util.concurrent.TimeUnit.SECONDS;

import dev.lightcone.internal.link.PeerKey;
import dev.lightcone.net.internal.crypto.Session;
import java.util.ArrayList;
import java.util.List;
import java.util.random.RandomGenerator;
import org.agrona.collections.Int2ObjectHashMap;
import org.agrona.collections.Long2ObjectHashMap;
import org.jspecify.annotations.Nullable;

/** Every node that this one knows, with their sessions. Strangers among them are few and soon forgotten. */
public final class Remotes {
    static final int MAX_STRANGERS = 128;

    private static final long STRANGER_SILENCE_NS = SECONDS.toNanos(5);

    private final List<Remote> all = new ArrayList<>();
    private final Long2ObjectHashMap<Remote> byName = new Long2ObjectHashMap<>();
    private final Int2ObjectHashMap<Remote> bySessionId = new Int2ObjectHashMap<>();
    private final RandomGenerator entropy;

    Remotes(RandomGenerator entropy) {
        this.entropy = entropy;
    }

    /** Returns the one record of a key; or null if another key has its name, which takes 2^64 tries to arrange. */
    public @Nullable Remote of(PeerKey key) {
        Remote remote = byName.get(Remote.nameOf(key));
        if (remote == null) {
            remote = new Remote(key);
            all.add(remote);
            byName.put(remote.name(), remote);
        }
        return remote.key().equals(key) ? remote : null;
    }

    public @Nullable Remote named(long name) {
        return byName.get(name);
    }

    @Nullable
    Remote withSession(int sessionId) {
        return bySessionId.get(sessionId);
    }

    int newSessionId() {
        int id;
        do {
            id = entropy.nextInt();
        } while (id == 0 || bySessionId.containsKey(id));
        return id;
    }

    /**
     * Puts a new session to use, and returns whose it is. The newest run of a key wins: the one that it displaced is
     * refused for as long as the newer is heard, or two processes with one identity would take turns for ever.
     */
    @Nullable
    Remote attach(Session session, Route route, long nowNs) {
        long run = session.partner().run();
        Remote remote = bySessionId.containsKey(session.id())
                ? null
                : of(session.partner().key());
        if (remote == null) {
            return null;
        }
        if (remote.displaced != null && remote.displaced.run() == run && remote.isRunAlive(nowNs)) {
            displace(remote, session, route);
            return null;
        }
        Session old = remote.session;
        detach(remote.previousSession);
        remote.previousSession = old;
        if (old != null && old.partner().run() != run) {
            remote.previousSession = null;
            displace(remote, old, requireNonNull(remote.route()));
        }
        remote.session = session;
        bySessionId.put(session.id(), remote);
        remote.adopt(route);
        remote.onHeard(nowNs);
        forgetStrangers(nowNs);
        return remote;
    }

    /** Forgets the strangers that have gone silent, and the most silent one beyond the limit. */
    void forgetStrangers(long nowNs) {
        int strangers = 0;
        Remote mostSilent = null;
        for (int i = all.size() - 1; i >= 0; i--) {
            Remote remote = all.get(i);
            if (!remote.isStranger()) {
                continue;
            }
            if (remote.silenceNs(nowNs) > STRANGER_SILENCE_NS) {
                forget(remote);
            } else {
                strangers++;
                if (mostSilent == null || remote.silenceNs(nowNs) >= mostSilent.silenceNs(nowNs)) {
                    mostSilent = remote;
                }
            }
        }
        if (strangers > MAX_STRANGERS && mostSilent != null) {
            forget(mostSilent);
        }
    }

    int size() {
        return all.size();
    }

    Remote get(int index) {
        return all.get(index);
    }

    private void displace(Remote remote, Session session, Route route) {
        dropDisplaced(remote);
        remote.displaced = new Displaced(session, route);
        bySessionId.put(session.id(), remote);
    }

    private void dropDisplaced(Remote remote) {
        if (remote.displaced != null) {
            detach(remote.displaced.session);
            remote.displaced = null;
        }
    }

    private void forget(Remote remote) {
        dropDisplaced(remote);
        all.remove(remote);
        byName.remove(remote.name());
        detach(remote.session);
        detach(remote.previousSession);
        remote.session = null;
        remote.previousSession = null;
    }

    private void detach(@Nullable Session session) {
        if (session != null) {
            bySessionId.remove(session.id());
        }
    }
}
