package dev.lightcone.internal.simulation.faults;

import dev.lightcone.internal.codecs.wire.ReportDecoder;
import dev.lightcone.internal.wire.Hash;
import dev.lightcone.internal.wire.Seats;
import dev.lightcone.internal.wire.Wire;
import java.util.HashMap;
import java.util.Map;
import java.util.Optional;
import org.agrona.DirectBuffer;
import org.jspecify.annotations.Nullable;

/**
 * Judges the ballots from the packets alone. A wrong verdict heals through a restore and leaves no trace in the final
 * state, so it must be caught when it is decided.
 */
final class VerdictWatch implements FrameTap.Listener {
    private record Promise(int parent, int voter, int suspect) {}

    private final Cast cast;
    private final Trace trace;
    private final long presentAtTheStart;
    private final Map<Promise, Long> reportedPositions = new HashMap<>();
    private final Map<Hash, Long> presentByVerdict = new HashMap<>();
    private final Map<Hash, OverheardVerdict> majorityVerdictByParent = new HashMap<>();
    private @Nullable AssertionError failure;

    VerdictWatch(Scenario scenario, Cast cast, Trace trace) {
        this.cast = cast;
        this.trace = trace;
        presentAtTheStart = -1L >>> (Long.SIZE - scenario.players());
    }

    /** Throws what was found inside a peer's poll, where it mustn't be thrown. */
    void check() {
        if (failure != null) {
            throw failure;
        }
    }

    @Override
    public void onMessageSent(int from, int to, int template, DirectBuffer message) {
        if (template == ReportDecoder.TEMPLATE_ID) {
            ReportDecoder report = new ReportDecoder().wrap(message, 0, ReportDecoder.BLOCK_LENGTH, Wire.VERSION);
            int voter = cast.players.get(from).seat();
            report.frozen()
                    .forEach(log -> reportedPositions.putIfAbsent(
                            new Promise(report.parent(), voter, log.seat()), log.position()));
        }
    }

    @Override
    public void onVerdictSent(OverheardVerdict verdict) {
        Long present = verdict.number() == 1 ? Long.valueOf(presentAtTheStart) : presentByVerdict.get(verdict.parent());
        if (present != null && presentByVerdict.put(verdict.hash(), verdict.presentAfter(present)) == null) {
            trace.count("checked: a verdict", 1);
            checkCuts(verdict);
            if (isMajority(verdict.signers(), present)) {
                checkRivalry(majorityVerdictByParent.putIfAbsent(verdict.parent(), verdict), verdict, present);
            }
        }
    }

    /** Survivors who can't complete a dead coordinator's verdict may pass their own; all others must carry it. */
    private void checkRivalry(@Nullable OverheardVerdict first, OverheardVerdict second, long present) {
        if (first == null) {
            return;
        }
        trace.count("verdicts: a majority's was outlived by a rival", 1);
        long able = 0;
        for (int signer : Seats.list(second.signers())) {
            boolean couldAccept = first.cuts().entrySet().stream()
                    .allMatch(cut -> reported(first, signer, cut.getKey()).orElse(Long.MAX_VALUE) <= cut.getValue());
            able |= couldAccept ? 1L << signer : 0;
        }
        if (!first.cuts().isEmpty() && first.cheaters() == 0 && isMajority(able, present)) {
            failure = Invariant.VERDICTS_ARE_SAFE.broken("two majorities decided verdict " + first.number());
        }
    }

    private void checkCuts(OverheardVerdict verdict) {
        verdict.cuts().forEach((seat, cut) -> {
            for (int signer : Seats.list(verdict.signers())) {
                if (!Seats.has(verdict.cheaters(), seat)
                        && reported(verdict, signer, seat).orElse(0L) > cut) {
                    failure = Invariant.VERDICTS_ARE_SAFE.broken("verdict " + verdict.number() + " cuts seat " + seat
                            + " short of what its signer, seat " + signer + ", had reported");
                }
            }
        });
    }

    private Optional<Long> reported(OverheardVerdict verdict, int voter, int suspect) {
        return Optional.ofNullable(
                reportedPositions.get(new Promise(verdict.parent().tag(), voter, suspect)));
    }

    private static boolean isMajority(long seats, long present) {
        return 2 * Long.bitCount(seats) > Long.bitCount(present);
    }
}
