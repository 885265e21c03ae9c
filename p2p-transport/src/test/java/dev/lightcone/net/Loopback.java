package dev.lightcone.net;

import static org.assertj.core.api.Assertions.assertThat;

import dev.lightcone.Match;
import dev.lightcone.MatchListener;
import dev.lightcone.Outcome;
import java.nio.ByteBuffer;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.locks.LockSupport;
import java.util.function.BooleanSupplier;

/** Plays whole matches in real time, on one thread. */
final class Loopback implements AutoCloseable {
    private final List<Match<Tally>> matches = new ArrayList<>();
    private final Runnable server;

    Loopback(Runnable server) {
        this.server = server;
    }

    Match<Tally> add(Match<Tally> match) {
        matches.add(match);
        return match;
    }

    void await(BooleanSupplier condition) {
        while (!condition.getAsBoolean()) {
            assertThat(Thread.interrupted())
                    .as(() -> "timed out: "
                            + matches.stream()
                                    .map(match -> match.phase() + " " + match.outcome())
                                    .toList())
                    .isFalse();
            server.run();
            for (Match<Tally> match : matches) {
                match.input(ByteBuffer.wrap(new byte[] {1}));
                match.poll(MatchListener.NONE);
            }
            LockSupport.parkNanos(500_000);
        }
    }

    /** Returns the kind of its outcome, and the message. */
    String awaitEnd(Match<Tally> match) {
        await(() -> !match.isOpen());
        matches.remove(match);
        return match.outcome().map(end -> end.kind() + ": " + end.message()).orElseThrow();
    }

    /** Plays all that are left to their end. */
    void assertFinishAlike() {
        await(() -> matches.stream().noneMatch(Match::isOpen));
        Outcome first = matches.get(0).outcome().orElseThrow();
        assertThat(matches).map(match -> match.outcome().orElseThrow()).allSatisfy(outcome -> {
            assertThat(outcome.kind()).as(outcome.message()).isEqualTo(Outcome.Kind.FINISHED);
            assertThat(outcome.finalHash()).isNotEmpty().isEqualTo(first.finalHash());
        });
    }

    @Override
    public void close() {
        matches.forEach(Match::close);
    }
}
