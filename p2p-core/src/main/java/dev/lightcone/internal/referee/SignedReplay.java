package dev.lightcone.internal.referee;

import dev.lightcone.Setup;
import dev.lightcone.internal.Storage;
import dev.lightcone.internal.feed.Feed;
import dev.lightcone.internal.feed.FeedReader;
import dev.lightcone.internal.feed.Mark;
import dev.lightcone.internal.link.PeerKey;
import dev.lightcone.internal.link.Signer;
import dev.lightcone.internal.replay.GuardedRecorder;
import dev.lightcone.internal.replay.Recorder;
import dev.lightcone.internal.roster.Reasons;
import dev.lightcone.internal.roster.Roster;
import dev.lightcone.internal.time.Time;
import dev.lightcone.internal.time.Timings;
import dev.lightcone.internal.wire.Hash;
import dev.lightcone.internal.wire.Seats;
import dev.lightcone.internal.world.Checkpoint;
import java.nio.file.Path;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/** Writes a match's feed to a replay that the referee signs. A failure to write is logged, and the match goes on. */
final class SignedReplay implements FeedReader.Listener {
    private final Setup setup;
    private final Time time;

    private final Signer signer;
    private final Storage storage;
    private final Path file;
    private final FeedReader reader;
    private final GuardedRecorder recorder;
    private boolean hasBegun;
    private boolean hasNews;
    private long signedNs;

    SignedReplay(Setup setup, Time time, Feed feed, Signer signer, Storage storage, Path file, Consumer<String> log) {
        this.setup = setup;
        this.time = time;

        this.signer = signer;
        this.storage = storage;
        this.file = file;
        recorder = new GuardedRecorder(log);
        reader = new FeedReader(setup.rules(), feed, this);
    }

    Path file() {
        return file;
    }

    boolean hasBegun() {
        return hasBegun;
    }

    /** Returns the position from which the feed must be kept. */
    long neededPosition() {
        return recorder.isOpen() ? reader.neededPosition() : Long.MAX_VALUE;
    }

    /** Starts at a mark, with the state there unless that is a new match's first. */
    void begin(Mark mark, @Nullable Checkpoint state) {
        hasBegun = true;
        reader.restartAt(mark);
        recorder.open(file, () -> Recorder.forSigning(storage.create(file), setup));
        recorder.write(it -> {
            if (state != null) {
                it.restore(state);
            }
            for (int seat = 0; seat < setup.seats(); seat++) {
                PeerKey owner = mark.roster().owner(seat);
                if (owner != null) {
                    it.owner(seat, mark.tick(), owner);
                }
            }
        });
        sign();
    }

    void poll() {
        while (recorder.isOpen() && reader.readTick(Long.MAX_VALUE)) {
            recorder.tick(reader.nextTick() - 1, reader);
            hasNews = true;
        }
        if (hasNews && time.since(signedNs) > Timings.REPLAY_SIGNATURE_NS) {
            hasNews = false;
            signedNs = time.nowNs();
            sign();
        }
    }

    /** Ends the file after so many ticks. The hash is empty unless most players have agreed on one. */
    void close(long ticks, byte[] hash) {
        poll();
        recorder.close(it -> it.end(ticks, hash, signer));
    }

    @Override
    public void onRoster(Roster before) {
        Roster roster = reader.roster();
        long tick = reader.nextTick();
        for (int seat : Seats.list(Seats.all(setup.seats()))) {
            PeerKey owner = roster.owner(seat);
            if (owner != null && !roster.hasSameOwner(seat, before)) {
                recorder.write(it -> it.owner(seat, tick, owner));
            }
            if (Seats.has(roster.present() ^ before.present(), seat)) {
                String reason = Reasons.text(roster.spell(seat).reason());
                recorder.write(it -> it.verdict(seat, tick, Seats.has(roster.present(), seat), reason));
            }
        }
    }

    @Override
    public void onAgreed(long tick, Hash hash, long[] receipts) {
        recorder.checkpoint(tick, hash.bytes());
    }

    private void sign() {
        recorder.write(it -> {
            it.sign(signer);
            it.flush();
        });
    }
}
