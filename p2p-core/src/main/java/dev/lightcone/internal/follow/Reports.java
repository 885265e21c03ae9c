package dev.lightcone.internal.follow;

import dev.lightcone.Rules;
import dev.lightcone.internal.codecs.wire.AskHashDecoder;
import dev.lightcone.internal.codecs.wire.AskStateDecoder;
import dev.lightcone.internal.codecs.wire.Flag;
import dev.lightcone.internal.codecs.wire.StateEncoder;
import dev.lightcone.internal.codecs.wire.StateReportEncoder;
import dev.lightcone.internal.feed.Feed;
import dev.lightcone.internal.feed.Mark;
import dev.lightcone.internal.recovery.Checkpoints;
import dev.lightcone.internal.remote.Remote;
import dev.lightcone.internal.save.ReceiptKey;
import dev.lightcone.internal.wire.Hash;
import dev.lightcone.internal.wire.Message;
import dev.lightcone.internal.wire.Wire;
import dev.lightcone.internal.world.Checkpoint;
import dev.lightcone.internal.world.World;
import java.util.Arrays;

/** What a referee learns of the game from one player: the hash of each checkpoint, and a state when it asks for one. */
public final class Reports {
    /** A state that nobody waits for goes so slowly that the player doesn't feel it, unless that would take too long. */
    private static final int IDLE_BYTES_PER_SECOND = 32_000;

    private static final int IDLE_SECONDS = 60;

    private final Remote referee;
    private final int matchTag;
    private final FeedSeat self;
    private final Checkpoints checkpoints;
    private final ReceiptKey receipts;
    private final int markTicks;
    private long askedTick = Long.MAX_VALUE;

    public Reports(
            Rules rules, Remote referee, Hash matchId, FeedSeat self, Checkpoints checkpoints, ReceiptKey receipts) {
        this.referee = referee;
        this.self = self;
        this.checkpoints = checkpoints;
        this.receipts = receipts;
        matchTag = matchId.tag();
        markTicks = Mark.intervalTicks(rules);
    }

    /** A state that has only just been loaded is the others' word, and adds nothing to it. */
    public void onCheckpoint(World<?> world) {
        Checkpoint checkpoint = checkpoints.latest();
        if (self.hasCaughtUp() || checkpoint.isLastOf(world)) {
            referee.channel()
                    .send(Message.of(Message.start(new StateReportEncoder())
                            .match(matchTag)
                            .tick(checkpoint.tick())
                            .putHash(checkpoint.hash(), 0, Wire.HASH_LENGTH)
                            .length(checkpoint.length())
                            .receipt(receipts.receipt(self.seat(), checkpoint.hash()))
                            .isFinal(Wire.flag(checkpoint.isLastOf(world)))));
        }
    }

    /** Returns whether the referee has asked for a checkpoint at this tick, in a match that takes none by itself. */
    public boolean isAskedFor(long settledTick, Feed feed) {
        boolean isAsked =
                settledTick >= askedTick && (settledTick % markTicks == 0 || feed.markAt(settledTick) != null);
        askedTick = isAsked ? Long.MAX_VALUE : askedTick;
        return isAsked;
    }

    public void onAskHash(Message ask) {
        askedTick = Math.min(askedTick, ask.read(new AskHashDecoder()).tick());
    }

    public void onAskState(Message ask) {
        AskStateDecoder asked = ask.read(new AskStateDecoder());
        long tick = asked.tick();
        Checkpoint agreed = checkpoints.agreed();
        Checkpoint state = agreed != null && agreed.tick() == tick ? agreed : checkpoints.stateAt(tick);
        boolean canWait = asked.canWait() == Flag.YES;
        referee.channel()
                .limitBulk(
                        state != null && canWait
                                ? Math.max(IDLE_BYTES_PER_SECOND, state.length() / IDLE_SECONDS)
                                : Long.MAX_VALUE);
        if (state != null && referee.channel().isBulkIdle()) {
            referee.channel()
                    .sendBulk(Message.of(StateEncoder.TEMPLATE_ID, Arrays.copyOf(state.array(), state.length())));
        }
    }
}
