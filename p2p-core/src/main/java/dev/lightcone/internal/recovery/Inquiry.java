package dev.lightcone.internal.recovery;

import dev.lightcone.internal.remote.Remote;
import dev.lightcone.internal.remote.Remotes;
import dev.lightcone.internal.time.Time;
import dev.lightcone.internal.time.Timings;
import dev.lightcone.internal.world.Actions;
import dev.lightcone.internal.world.World;
import org.jspecify.annotations.Nullable;

/** Gets the report on a difference that a referee has found: swaps states with one seat of the other side, and writes it. */
public final class Inquiry {
    private final Time time;
    private final Remotes remotes;
    private final Checkpoints checkpoints;
    private final Reporter reporter;
    private @Nullable Dispute dispute;
    private long askedNs;

    /** Where two states parted, and a sentence that says where to read more. */
    public record Result(long tick, String text) {}

    public Inquiry(Time time, Remotes remotes, Checkpoints checkpoints, Reporter reporter) {
        this.time = time;
        this.remotes = remotes;
        this.checkpoints = checkpoints;
        this.reporter = reporter;
    }

    public boolean isOpen() {
        return dispute != null;
    }

    public void open(long tick, int opponent, World<?> world) {
        dispute = new Dispute(tick, time.nowNs(), opponent, 0, reporter.capture(tick, world), checkpoints.agreed());
        reporter.open(dispute);
        askedNs = Time.NEVER;
    }

    /** Returns the result once, when the other side has this peer's state too or has been given its time. */
    public @Nullable Result poll(Actions actions) {
        Dispute current = dispute;
        if (current == null) {
            return null;
        }
        if (time.since(askedNs) > Timings.NOTICE_INTERVAL_NS) {
            askedNs = time.nowNs();
            reporter.askOpponent(current);
        }
        Remote opponent = remotes.inSeat(current.opponent);
        boolean isDone = reporter.hasTheirs()
                && reporter.hasServed(current.opponent)
                && (opponent == null || opponent.channel().isBulkIdle());
        if (!isDone && time.since(current.openedNs) < Timings.DISPUTE_NS) {
            return null;
        }
        dispute = null;
        reporter.close();
        Reporter.Summary summary = reporter.write(current, actions);
        return new Result(summary.tick(), summary.text());
    }
}
