package dev.lightcone.net.internal.node;

import static java.util.concurrent.TimeUnit.SECONDS;

import dev.lightcone.internal.codecs.transport.DatagramKind;
import dev.lightcone.internal.codecs.transport.FinishDecoder;
import dev.lightcone.internal.codecs.transport.GreetingDecoder;
import dev.lightcone.internal.codecs.transport.HelloDecoder;
import dev.lightcone.internal.codecs.transport.MessageKind;
import dev.lightcone.internal.codecs.transport.Pass;
import dev.lightcone.internal.codecs.transport.RefusalEncoder;
import dev.lightcone.internal.codecs.transport.RefusalReason;
import dev.lightcone.internal.codecs.transport.RetryEncoder;
import dev.lightcone.internal.codecs.transport.Service;
import dev.lightcone.internal.codecs.transport.WelcomeEncoder;
import dev.lightcone.net.internal.crypto.Cookies;
import dev.lightcone.net.internal.crypto.Credentials;
import dev.lightcone.net.internal.crypto.Handshake;
import dev.lightcone.net.internal.crypto.Password;
import dev.lightcone.net.internal.crypto.Session;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Deque;
import java.util.List;
import java.util.random.RandomGenerator;
import org.agrona.DirectBuffer;
import org.agrona.concurrent.UnsafeBuffer;
import org.jspecify.annotations.Nullable;

/**
 * Answers handshakes. A caller costs no memory and no work on the curve until it has proved its address and the
 * password, and no answer is longer than what it answers.
 */
final class Acceptor {
    private static final int MAX_PENDING = 256;
    private static final long PENDING_NS = SECONDS.toNanos(5);
    private static final int MAX_ROUTES = 8;

    /** A handshake that was welcomed. It is kept after its finish, so that late copies of its hello start nothing. */
    private static final class Pending {
        final List<Route> provenRoutes = new ArrayList<>();
        final byte[] hello;
        final byte[] welcome;
        final Handshake handshake;
        final long startNs;
        boolean isFinished;

        Pending(byte[] hello, Handshake handshake, long startNs) {
            this.hello = hello;
            this.welcome = handshake.writeWelcome();
            this.handshake = handshake;
            this.startNs = startNs;
        }
    }

    private final Deque<Pending> pending = new ArrayDeque<>();
    private final UnsafeBuffer answer = Courier.newBuffer();
    private final GreetingDecoder greeting = new GreetingDecoder();
    private final HelloDecoder hello = new HelloDecoder();
    private final RetryEncoder retry = new RetryEncoder();
    private final RefusalEncoder refusal = new RefusalEncoder();
    private final Service service;
    private final Credentials credentials;
    private final Password password;
    private final Remotes remotes;
    private final Courier courier;
    private final Cookies cookies;
    private final HelloLimits limits;

    Acceptor(
            Service service,
            Credentials credentials,
            Password password,
            Remotes remotes,
            Courier courier,
            RandomGenerator entropy) {
        this.service = service;
        this.credentials = credentials;
        this.password = password;
        this.remotes = remotes;
        this.courier = courier;
        this.cookies = new Cookies(entropy);
        this.limits = new HelloLimits(entropy);
    }

    /** Returns false if the datagram is malformed. The caller's name is known only on a forwarded route. */
    boolean onHello(Route route, long name, DirectBuffer buffer, int offset, int length, long nowNs) {
        if (length < RefusalEncoder.BLOCK_LENGTH) {
            return false;
        }
        long dialId = greeting.wrap(buffer, offset, GreetingDecoder.BLOCK_LENGTH, Handshake.VERSION)
                .dialId();
        if (greeting.version() != Handshake.VERSION) {
            refuse(route, name, dialId, RefusalReason.OTHER_VERSION);
            return true;
        }
        if (length != HelloDecoder.BLOCK_LENGTH) {
            return false;
        }
        hello.wrap(buffer, offset, length, Handshake.VERSION);
        if (route instanceof Route.Direct direct && !cookies.isValid(hello.cookie(), direct.address(), dialId, nowNs)) {
            retry(route, name, dialId, nowNs);
        } else if (hello.service() != service) {
            refuse(route, name, dialId, whatThisIs());
        } else if (password.isForTheInvitedOnly() && hello.pass() != Pass.INVITATION) {
            refuse(route, name, dialId, RefusalReason.NEEDS_INVITATION);
        } else if ((hello.pass() != Pass.NONE) != password.isSet()) {
            refuse(
                    route,
                    name,
                    dialId,
                    password.isSet() ? RefusalReason.WRONG_PASSWORD : RefusalReason.HAS_NO_PASSWORD);
        } else if (!password.isProven() || (hello.pass() != Pass.INVITATION && !hasOurSalt())) {
            retry(route, name, dialId, nowNs);
        } else {
            welcome(route, name, dialId, nowNs);
        }
        return true;
    }

    /** Returns false if the datagram is malformed or forged. */
    boolean onFinish(Route route, int sessionId, DirectBuffer buffer, int offset, int length, long nowNs) {
        Pending found = awaiting(sessionId);
        if (length != FinishDecoder.BLOCK_LENGTH || found == null) {
            // The caller repeats its finish until it hears from us.
            return length == FinishDecoder.BLOCK_LENGTH && remotes.withSession(sessionId) != null;
        }
        found.isFinished = true;
        byte[] noise = new byte[FinishDecoder.noiseLength()];
        new FinishDecoder().wrap(buffer, offset, length, Handshake.VERSION).getNoise(noise, 0, noise.length);
        Session.Partner partner = found.handshake.readPartner(noise);
        if (partner == null || partner.key().equals(credentials.key())) {
            return false;
        }
        Route proven = found.provenRoutes.contains(route) ? route : found.provenRoutes.get(0);
        Remote remote = remotes.attach(found.handshake.split(partner), proven, nowNs);
        if (remote != null) {
            courier.sendBare(remote, proven, MessageKind.KEEP_ALIVE);
        }
        return true;
    }

    /** Returns whether a session is about to open, so that a datagram in it has merely overtaken the finish. */
    boolean isAwaiting(int sessionId) {
        return awaiting(sessionId) != null;
    }

    void upkeep(long nowNs) {
        while (!pending.isEmpty() && nowNs - pending.getFirst().startNs > PENDING_NS) {
            pending.removeFirst();
        }
    }

    private void welcome(Route route, long name, long dialId, long nowNs) {
        byte[] noise = new byte[HelloDecoder.noiseLength()];
        hello.getNoise(noise, 0, noise.length);
        Pending found = pending.stream()
                .filter(p -> Arrays.equals(p.hello, noise))
                .findAny()
                .orElse(null);
        if (found == null && isWithinLimits(route, name, nowNs)) {
            found = begin(noise, dialId, nowNs);
            if (found == null) {
                refuse(route, name, dialId, RefusalReason.WRONG_PASSWORD);
            }
        }
        if (found == null || found.isFinished) {
            return;
        }
        if (!found.provenRoutes.contains(route) && found.provenRoutes.size() < MAX_ROUTES) {
            found.provenRoutes.add(route);
        }
        WelcomeEncoder welcome = new WelcomeEncoder().wrap(answer, 0);
        welcome.dialId(dialId).putNoise(found.welcome, 0, found.welcome.length);
        welcome.head().sessionId(0).kind(DatagramKind.WELCOME);
        courier.sendDatagram(route, name, answer, WelcomeEncoder.BLOCK_LENGTH, Courier.Carriage.PLAIN);
    }

    private @Nullable Pending begin(byte[] noise, long dialId, long nowNs) {
        Handshake handshake = Handshake.respond(credentials, password, service, dialId, remotes.newSessionId());
        if (!handshake.readHello(noise)) {
            return null;
        }
        if (pending.size() == MAX_PENDING) {
            pending.removeFirst();
        }
        pending.addLast(new Pending(noise, handshake, nowNs));
        return pending.getLast();
    }

    private boolean isWithinLimits(Route route, long name, long nowNs) {
        if (route instanceof Route.Direct direct) {
            return limits.admit(Addresses.subscriber(direct.address()), false, nowNs);
        }
        Remote caller = remotes.named(name);
        return limits.admit(name, caller != null && caller.isMember(), nowNs);
    }

    private @Nullable Pending awaiting(int sessionId) {
        for (Pending candidate : pending) {
            if (!candidate.isFinished && candidate.handshake.sessionId() == sessionId) {
                return candidate;
            }
        }
        return null;
    }

    private RefusalReason whatThisIs() {
        return switch (service) {
            case RELAY -> RefusalReason.IS_RELAY;
            case REFEREE -> RefusalReason.IS_REFEREE;
            default -> RefusalReason.IS_PEER;
        };
    }

    private boolean hasOurSalt() {
        byte[] salt = new byte[HelloDecoder.saltLength()];
        hello.getSalt(salt, 0, salt.length);
        return Arrays.equals(salt, password.salt());
    }

    private void retry(Route route, long name, long dialId, long nowNs) {
        long cookie = route instanceof Route.Direct direct ? cookies.issue(direct.address(), dialId, nowNs) : 0;
        retry.wrap(answer, 0).dialId(dialId).cookie(cookie).putSalt(password.salt(), 0, RetryEncoder.saltLength());
        retry.head().sessionId(0).kind(DatagramKind.RETRY);
        courier.sendDatagram(route, name, answer, RetryEncoder.BLOCK_LENGTH, Courier.Carriage.PLAIN);
    }

    private void refuse(Route route, long name, long dialId, RefusalReason reason) {
        refusal.wrap(answer, 0).version(Handshake.VERSION).dialId(dialId).reason(reason);
        refusal.head().sessionId(0).kind(DatagramKind.REFUSAL);
        courier.sendDatagram(route, name, answer, RefusalEncoder.BLOCK_LENGTH, Courier.Carriage.PLAIN);
    }
}
