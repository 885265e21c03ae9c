package dev.lightcone.internal.recovery;

import dev.lightcone.GameFactory;
import dev.lightcone.Options;
import dev.lightcone.Setup;
import dev.lightcone.internal.Storage;
import dev.lightcone.internal.codecs.wire.AskEvidenceDecoder;
import dev.lightcone.internal.codecs.wire.AskEvidenceEncoder;
import dev.lightcone.internal.codecs.wire.EvidenceEncoder;
import dev.lightcone.internal.desync.DesyncReport;
import dev.lightcone.internal.desync.Evidence;
import dev.lightcone.internal.desync.Finding;
import dev.lightcone.internal.remote.Remote;
import dev.lightcone.internal.remote.Remotes;
import dev.lightcone.internal.roster.Self;
import dev.lightcone.internal.wire.Message;
import dev.lightcone.internal.wire.Seats;
import dev.lightcone.internal.world.Actions;
import dev.lightcone.internal.world.Checkpoint;
import dev.lightcone.internal.world.World;
import java.io.IOException;
import java.nio.file.Path;
import org.jspecify.annotations.Nullable;

/** Swaps states with a peer that differs, and writes the desync report. */
public final class Reporter {
    /** A player who lies about its state again and again mustn't fill the others' disks. */
    private static final int MOST_REPORTS = 8;

    private final Self self;
    private final Remotes remotes;

    private final Checkpoints checkpoints;
    private final Setup setup;
    private final GameFactory<?> factory;
    private final Storage storage;
    private final Path folder;
    private @Nullable Dispute dispute;
    private @Nullable Remote asked;
    private byte @Nullable [] theirs;
    private long served;
    private int reports;

    /** Where two states parted, and a sentence that says so. */
    record Summary(long tick, String text) {}

    public Reporter(
            Self self,
            Remotes remotes,
            Checkpoints checkpoints,
            Setup setup,
            GameFactory<?> factory,
            Storage storage,
            Path folder) {
        this.self = self;
        this.remotes = remotes;
        this.checkpoints = checkpoints;
        this.setup = setup;
        this.factory = factory;
        this.storage = storage;
        this.folder = folder;
    }

    /** Returns where a peer with these options writes its reports. */
    public static Path folder(Options options) {
        return options.desyncReports().orElseGet(() -> Path.of(System.getProperty("java.io.tmpdir")));
    }

    /** The dispute is kept after it is settled, since others may still ask for this peer's side. */
    void open(Dispute opened) {
        dispute = opened;
        theirs = null;
        served = 0;
    }

    boolean hasTheirs() {
        return theirs != null;
    }

    /** Lets go of whatever evidence is still on its way. */
    void close() {
        if (asked != null) {
            asked.channel().expectBulk(0);
            asked = null;
        }
    }

    boolean hasServed(int seat) {
        return Seats.has(served, seat);
    }

    void askOpponent(Dispute current) {
        Remote opponent = remotes.inSeat(current.opponent);
        if (theirs == null && opponent != null && opponent.channel().isIdle()) {
            asked = opponent;
            opponent.channel()
                    .expectBulk(Evidence.mostBytesBeside(
                            checkpoints.latestTick() < 0
                                    ? 0
                                    : checkpoints.latest().length()));
            opponent.channel()
                    .send(Message.of(Message.start(new AskEvidenceEncoder()).tick(current.tick)));
        }
    }

    public void onAskEvidence(Remote from, Message ask, @Nullable World<?> world) {
        long tick = ask.read(new AskEvidenceDecoder()).tick();
        Dispute current = dispute;
        if (current == null || from.seat() < 0 || Seats.has(served, from.seat())) {
            return;
        }
        byte[] evidence = current.tick == tick ? current.evidence : capture(tick, world);
        if (evidence != null) {
            served |= Seats.of(from.seat());
            from.channel().sendBulk(new Message(EvidenceEncoder.TEMPLATE_ID, evidence, evidence.length));
        }
    }

    public void onEvidence(Remote from, Message message) {
        from.channel().expectBulk(0);
        if (dispute != null && dispute.opponent == from.seat()) {
            theirs = message.array();
        }
    }

    byte @Nullable [] capture(long tick, @Nullable World<?> world) {
        Checkpoint state = checkpoints.stateAt(tick);
        return state == null || world == null ? null : Evidence.capture(world, state);
    }

    Summary write(Dispute settled, Actions actions) {
        byte[] ours = settled.evidence;
        byte[] other = theirs == null ? new byte[0] : theirs;
        theirs = null;
        if (ours == null) {
            return new Summary(settled.tick, "the state was no longer kept, so there is no report");
        }
        if (++reports > MOST_REPORTS) {
            return new Summary(settled.tick, "see the earlier reports");
        }
        try {
            Finding finding = DesyncReport.write(
                    storage,
                    folder,
                    setup,
                    factory,
                    self.seat(),
                    ours,
                    settled.opponent,
                    other,
                    settled.lastAgreed,
                    actions);
            String actor = finding.actor() < 0 ? "" : "actor " + finding.actor() + " differs; ";
            return new Summary(finding.tick(), actor + "see " + finding.report());
        } catch (IOException e) {
            return new Summary(settled.tick, "the report couldn't be written to " + folder + ": " + e.getMessage());
        }
    }
}
