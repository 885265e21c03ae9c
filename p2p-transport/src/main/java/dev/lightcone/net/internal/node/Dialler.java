package dev.lightcone.net.internal.node;

import static java.util.concurrent.TimeUnit.MILLISECONDS;

import dev.lightcone.internal.codecs.transport.DatagramKind;
import dev.lightcone.internal.codecs.transport.FinishEncoder;
import dev.lightcone.internal.codecs.transport.HelloEncoder;
import dev.lightcone.internal.codecs.transport.RefusalDecoder;
import dev.lightcone.internal.codecs.transport.RetryDecoder;
import dev.lightcone.internal.codecs.transport.WelcomeDecoder;
import dev.lightcone.net.internal.crypto.Credentials;
import dev.lightcone.net.internal.crypto.Handshake;
import dev.lightcone.net.internal.crypto.Session;
import java.util.ArrayList;
import java.util.List;
import java.util.random.RandomGenerator;
import org.agrona.DirectBuffer;
import org.agrona.collections.Long2ObjectHashMap;
import org.agrona.concurrent.UnsafeBuffer;

/** Starts handshakes and sees them through. Only the caller repeats anything; its owner decides when. */
public final class Dialler {

    private static final int MAX_RETRIES = 8;
    private static final int FINISH_COPIES = 10;
    private static final long FINISH_INTERVAL_NS = MILLISECONDS.toNanos(100);

    /** The last message of a handshake, which is repeated until the responder uses the session. */
    private static final class Unconfirmed {
        final Session session;
        final Route route;
        final long name;
        final byte[] finish;
        int copiesLeft = FINISH_COPIES;
        long nextCopyNs;

        Unconfirmed(Session session, Route route, long name, byte[] finish) {
            this.session = session;
            this.route = route;
            this.name = name;
            this.finish = finish;
        }
    }

    private final Long2ObjectHashMap<Dial> byId = new Long2ObjectHashMap<>();
    private final List<Unconfirmed> unconfirmed = new ArrayList<>();
    private final UnsafeBuffer datagram = Courier.newBuffer();
    private final HelloEncoder hello = new HelloEncoder();
    private final Credentials credentials;
    private final Remotes remotes;
    private final Courier courier;
    private final RandomGenerator entropy;

    Dialler(Credentials credentials, Remotes remotes, Courier courier, RandomGenerator entropy) {
        this.credentials = credentials;
        this.remotes = remotes;
        this.courier = courier;
        this.entropy = entropy;
    }

    /** Sends the dial's hello on each route. */
    public void knock(Dial dial, List<? extends Route> routes) {
        if (dial.handshake != null && dial.handshake.isOutdated()) {
            hangUp(dial);
        }
        if (dial.handshake == null && !routes.isEmpty()) {
            dial.id = entropy.nextLong();
            dial.handshake = Handshake.call(credentials, dial.password, dial.service, dial.id, remotes.newSessionId());
            dial.hello = dial.handshake.writeHello();
            dial.salt = dial.handshake.salt();
            byId.put(dial.id, dial);
        }
        for (int i = 0; i < routes.size(); i++) {
            Route route = routes.get(i);
            if (!route.equals(dial.shunned) || routes.size() == 1) {
                dial.retriesAllowed = Math.min(MAX_RETRIES, dial.retriesAllowed + 1);
                sendHello(dial, route, 0);
            }
        }
    }

    /** Abandons the dial's handshake, if it has one. */
    public void hangUp(Dial dial) {
        if (dial.handshake != null) {
            dial.handshake = null;
            byId.remove(dial.id);
        }
    }

    // Each of the next three returns false for a malformed or forged datagram. Answers to no dial are late copies.

    boolean onRetry(Route route, DirectBuffer buffer, int offset, int length, long nowNs) {
        if (length != RetryDecoder.BLOCK_LENGTH) {
            return false;
        }
        RetryDecoder retry = new RetryDecoder().wrap(buffer, offset, length, Handshake.VERSION);
        Dial dial = byId.get(retry.dialId());
        if (dial == null) {
            return true;
        }
        byte[] salt = new byte[RetryDecoder.saltLength()];
        retry.getSalt(salt, 0, salt.length);
        dial.password.onSalt(salt, nowNs);
        if (dial.retriesAllowed > 0 && route instanceof Route.Direct) {
            dial.retriesAllowed--;
            sendHello(dial, route, retry.cookie());
        }
        return true;
    }

    boolean onRefusal(DirectBuffer buffer, int offset, int length) {
        if (length < RefusalDecoder.BLOCK_LENGTH) {
            return false;
        }
        RefusalDecoder refusal = new RefusalDecoder().wrap(buffer, offset, length, Handshake.VERSION);
        Dial dial = byId.get(refusal.dialId());
        if (dial != null) {
            dial.rebuff = new Dial.Rebuff.Refused(refusal.reason(), refusal.version());
        }
        return true;
    }

    boolean onWelcome(Route route, DirectBuffer buffer, int offset, int length, long nowNs) {
        if (length != WelcomeDecoder.BLOCK_LENGTH) {
            return false;
        }
        WelcomeDecoder welcome = new WelcomeDecoder().wrap(buffer, offset, length, Handshake.VERSION);
        Dial dial = byId.get(welcome.dialId());
        if (dial == null || dial.handshake == null) {
            return true;
        }
        Handshake handshake = dial.handshake;
        hangUp(dial);
        byte[] noise = new byte[WelcomeDecoder.noiseLength()];
        welcome.getNoise(noise, 0, noise.length);
        Session.Partner partner = handshake.readPartner(noise);
        if (partner == null || !dial.isTrusted.test(partner.key())) {
            if (partner != null && dial.callee == null) {
                dial.rebuff = new Dial.Rebuff.WrongKey(partner.key());
            }
            dial.shunned = route instanceof Route.Via via ? via : dial.shunned;
            return false;
        }
        if (partner.key().equals(credentials.key())) {
            dial.rebuff = new Dial.Rebuff.SameIdentity();
            return true;
        }
        byte[] finish = handshake.writeFinish();
        Session session = handshake.split(partner);
        Remote remote = remotes.attach(session, route, nowNs);
        if (remote != null) {
            dial.answered = remote;
            Unconfirmed opened = new Unconfirmed(session, route, remote.name(), finish);
            unconfirmed.add(opened);
            sendFinish(opened, nowNs);
        }
        return true;
    }

    void upkeep(long nowNs) {
        for (int i = unconfirmed.size() - 1; i >= 0; i--) {
            Unconfirmed opened = unconfirmed.get(i);
            if (opened.session.isConfirmed() || opened.copiesLeft == 0) {
                unconfirmed.remove(i);
            } else if (nowNs >= opened.nextCopyNs) {
                sendFinish(opened, nowNs);
            }
        }
    }

    private void sendHello(Dial dial, Route route, long cookie) {
        datagram.setMemory(0, HelloEncoder.BLOCK_LENGTH, (byte) 0);
        hello.wrap(datagram, 0).head().sessionId(0).kind(DatagramKind.HELLO);
        hello.version(Handshake.VERSION).dialId(dial.id).cookie(cookie).service(dial.service);
        hello.putNoise(dial.hello, 0, dial.hello.length);
        hello.pass(dial.password.pass()).putSalt(dial.salt, 0, dial.salt.length);
        long name = dial.callee == null ? 0 : dial.callee.name();
        courier.sendDatagram(route, name, datagram, HelloEncoder.BLOCK_LENGTH, Courier.Carriage.PLAIN);
    }

    private void sendFinish(Unconfirmed opened, long nowNs) {
        opened.copiesLeft--;
        opened.nextCopyNs = nowNs + FINISH_INTERVAL_NS;
        FinishEncoder finish = new FinishEncoder().wrap(datagram, 0).putNoise(opened.finish, 0, opened.finish.length);
        finish.head().sessionId(opened.session.partner().sessionId()).kind(DatagramKind.FINISH);
        courier.sendDatagram(opened.route, opened.name, datagram, FinishEncoder.BLOCK_LENGTH, Courier.Carriage.PLAIN);
    }
}
