package dev.lightcone.benchmarks.rig;

import static dev.lightcone.net.internal.crypto.Ed25519Library.BOUNCY_CASTLE;

import dev.lightcone.GameFactory;
import dev.lightcone.Match;
import dev.lightcone.MatchListener;
import dev.lightcone.Options;
import dev.lightcone.Protection;
import dev.lightcone.Rules;
import dev.lightcone.SeatStatus;
import dev.lightcone.benchmarks.games.RandomInput;
import dev.lightcone.benchmarks.games.Tally;
import dev.lightcone.internal.Environment;
import dev.lightcone.internal.link.PeerKey;
import dev.lightcone.internal.link.Signer;
import dev.lightcone.internal.link.Transport;
import dev.lightcone.internal.peer.Peer;
import dev.lightcone.internal.referee.RefereeServer;
import dev.lightcone.internal.room.RoomTransport;
import dev.lightcone.net.internal.crypto.Ed25519Library;
import dev.lightcone.net.internal.crypto.Ed25519Signer;
import java.io.OutputStream;
import java.time.Duration;
import java.util.Arrays;
import java.util.List;
import java.util.SplittableRandom;
import java.util.concurrent.TimeUnit;
import java.util.function.Function;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.agrona.CloseHelper;
import org.jspecify.annotations.Nullable;

/**
 * All the peers of a match, each polled once a tick. They take turns at even intervals of a virtual
 * clock, so that one turn is one peer's whole tick: receiving, checking, stepping, binding and sending.
 */
public final class Table implements AutoCloseable {
    private static final int TICK_RATE = 60;
    private static final long TICK_NS = TimeUnit.SECONDS.toNanos(1) / TICK_RATE;
    private static final int LOBBY_LIMIT_TICKS = 60 * TICK_RATE;
    private static final int SETTLING_TICKS = 3 * TICK_RATE;

    private final Match<?>[] matches;
    private final @Nullable RefereeServer referee;
    private final RandomInput input = new RandomInput(1);
    private final int ticksPerInput;
    private long nowNs;
    private long rounds;
    private int next;
    private long checkedRounds;
    private long checkedTicks;

    /** Starts a match with fresh input in every tick, and plays until its delays have settled. */
    public Table(Rules rules, GameFactory<?> factory, Carrier carrier, Options options) {
        this(rules, factory, signers -> carrier.connect(signers, 1), options, 1);
    }

    /** The same, on any network, with input that changes every so many ticks. */
    public Table(
            Rules rules,
            GameFactory<?> factory,
            Function<List<Signer>, List<Transport>> network,
            Options options,
            int ticksPerInput) {
        this(rules, factory, network, options, ticksPerInput, false, BOUNCY_CASTLE);
    }

    /** With a referee, the network's first transport is that one's. */
    private Table(
            Rules rules,
            GameFactory<?> factory,
            Function<List<Signer>, List<Transport>> network,
            Options options,
            int ticksPerInput,
            boolean isRefereed,
            Ed25519Library library) {
        this.ticksPerInput = ticksPerInput;
        SplittableRandom entropy = new SplittableRandom(1);
        List<Signer> signers = Stream.<Signer>generate(
                        () -> new Ed25519Signer(Ed25519Signer.newSecret(entropy), library))
                .limit(rules.seats() + (isRefereed ? 1L : 0L))
                .toList();
        List<Transport> transports = network.apply(signers);
        List<Environment> environments = IntStream.range(0, signers.size())
                .mapToObj(i -> new Environment(
                        transports.get(i),
                        signers.get(i),
                        () -> nowNs,
                        entropy.split(),
                        file -> OutputStream.nullOutputStream(),
                        false))
                .toList();
        referee = isRefereed
                ? new RefereeServer(environments.get(0), new RefereeServer.Limits(1, 1, 1 << 26), null, line -> {})
                : null;
        matches = new Match<?>[rules.seats()];
        for (int peer = 0; peer < matches.length; peer++) {
            Environment environment = environments.get(isRefereed ? peer + 1 : peer);
            matches[peer] = peer == 0
                    ? Peer.host(environment, rules, factory, options)
                    : Peer.join(environment, List.of(rules.gameId()), factory, options);
        }
        while (leastTick() < SETTLING_TICKS) {
            require(rounds < LOBBY_LIMIT_TICKS, "the match didn't get going");
            playRound();
        }
        checkedRounds = rounds;
        checkedTicks = leastTick();
    }

    /** Returns a table with the work by which libraries are compared: all in lockstep, and no state checksums. */
    public static Table inLockstep(int seats, Protection protection, Carrier carrier) {
        return inLockstep(seats, protection, carrier, BOUNCY_CASTLE);
    }

    /** The same, with a library that signs the logs. All other tables use the one that every game has. */
    public static Table inLockstep(int seats, Protection protection, Carrier carrier, Ed25519Library library) {
        return tallying(
                rules(seats).withProtection(protection).withCheckpointInterval(Duration.ZERO), carrier, library);
    }

    /** Returns a table in lockstep over real UDP, with every rule at its default. */
    public static Table byDefault(int seats, Ed25519Library library) {
        return tallying(rules(seats), Carrier.AERON, library);
    }

    /** Returns a table with the same work before a referee, in memory. The referee is polled in the first peer's turn. */
    public static Table refereed(int seats) {
        Rules rules = rules(seats).withCheckpointInterval(Duration.ZERO);
        return new Table(rules, setup -> new Tally(), Table::inOneRoom, Options.defaults(), 1, true, BOUNCY_CASTLE);
    }

    public static Rules rules(int seats) {
        return Rules.realTime("benchmark/1", TICK_RATE).withSeats(seats);
    }

    /** Plays the next peer's tick, and returns the work done. */
    public int playTurn() {
        Match<?> match = matches[next];
        nowNs = rounds * TICK_NS + next * TICK_NS / matches.length;
        if (next == 0 && referee != null) {
            referee.poll();
        }
        if (++next == matches.length) {
            next = 0;
            rounds++;
        }
        if (rounds % ticksPerInput == 0) {
            input.play(match);
        }
        return match.poll(MatchListener.NONE);
    }

    /** Plays one tick of every peer. */
    public int playRound() {
        int work = 0;
        for (int turn = 0; turn < matches.length; turn++) {
            work += playTurn();
        }
        return work;
    }

    /** Throws unless every peer is present, and has stepped a tick for each of its turns since the last check. */
    public void checkProgress() {
        long turns = rounds - checkedRounds;
        long ticks = leastTick() - checkedTicks;
        require(Math.abs(ticks - turns) <= 2 + turns / 1000, ticks + " ticks were stepped in " + turns + " turns");
        for (Match<?> match : matches) {
            boolean isPresent = match.status(match.seat()).presence() == SeatStatus.Presence.PRESENT;
            require(match.isPlaying() && isPresent && match.stats().restores() == 0, "a peer dropped out");
        }
        checkedRounds += turns;
        checkedTicks += ticks;
    }

    public Match<?> host() {
        return matches[0];
    }

    @Override
    public void close() {
        if (referee != null) {
            // All goodbyes at once would overflow its mailbox.
            for (Match<?> match : matches) {
                match.close();
                referee.poll();
            }
        }
        CloseHelper.closeAll(matches);
    }

    private static Table tallying(Rules rules, Carrier carrier, Ed25519Library library) {
        return new Table(
                rules,
                setup -> new Tally(),
                signers -> carrier.connect(signers, 1),
                Options.defaults(),
                1,
                false,
                library);
    }

    private static List<Transport> inOneRoom(List<Signer> signers) {
        Mailbox[] mailboxes =
                Stream.generate(() -> new Mailbox(1)).limit(signers.size()).toArray(Mailbox[]::new);
        List<PeerKey> keys = signers.stream().map(Signer::key).toList();
        return IntStream.range(0, signers.size())
                .mapToObj(peer -> {
                    Transport own = new MemoryTransport(peer, true, mailboxes, keys);
                    return peer == 0
                            ? own
                            : RoomTransport.over(
                                    own,
                                    "room",
                                    new byte[0],
                                    peer == 1 ? RoomTransport.Role.HOST : RoomTransport.Role.GUEST);
                })
                .toList();
    }

    private long leastTick() {
        return Arrays.stream(matches).mapToLong(Match::tick).min().orElseThrow();
    }

    private void require(boolean condition, String problem) {
        if (!condition) {
            List<?> outcomes = Arrays.stream(matches)
                    .flatMap(match -> match.outcome().stream())
                    .toList();
            close();
            throw new IllegalStateException(problem + "; outcomes: " + outcomes);
        }
    }
}
