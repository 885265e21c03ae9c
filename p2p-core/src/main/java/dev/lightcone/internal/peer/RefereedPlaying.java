package dev.lightcone.internal.peer;

import dev.lightcone.Rules;
import dev.lightcone.internal.codecs.wire.AskPauseEncoder;
import dev.lightcone.internal.codecs.wire.MovedEncoder;
import dev.lightcone.internal.feed.FeedReader;
import dev.lightcone.internal.follow.Binder;
import dev.lightcone.internal.follow.FeedSeat;
import dev.lightcone.internal.follow.Moves;
import dev.lightcone.internal.remote.Remote;
import dev.lightcone.internal.roster.KickRule;
import dev.lightcone.internal.roster.Roster;
import dev.lightcone.internal.wire.Message;
import dev.lightcone.internal.wire.Seats;
import dev.lightcone.internal.wire.Wire;
import java.nio.ByteBuffer;
import java.time.Duration;
import java.util.List;
import java.util.function.BooleanSupplier;

/** A player's acts before a referee, which has the last word on each. */
final class RefereedPlaying implements Playing {
    private final Rules rules;

    private final Remote referee;
    private final FeedReader reader;
    private final FeedSeat self;
    private final Binder binder;
    private final Moves moves;
    private final BooleanSupplier isPaused;
    private Duration pauseLeft;

    RefereedPlaying(
            Rules rules,
            Remote referee,
            FeedReader reader,
            FeedSeat self,
            Binder binder,
            Moves moves,
            BooleanSupplier isPaused) {
        this.rules = rules;
        pauseLeft = rules.pauseLimit();
        this.referee = referee;
        this.reader = reader;
        this.self = self;
        this.binder = binder;
        this.moves = moves;
        this.isPaused = isPaused;
    }

    /** Takes the referee's word for what is left of this seat's budget. */
    void setPauseLeft(int millis) {
        if (millis != pauseLeft.toMillis()) {
            pauseLeft = Duration.ofMillis(millis);
        }
    }

    @Override
    public void onCommand() {
        binder.onCommand();
    }

    @Override
    public void listCommands(long predictedTick, List<ByteBuffer> out) {
        moves.listCommands(reader.nextTick(), predictedTick, out);
    }

    @Override
    public boolean isThinking() {
        return binder.isThinking();
    }

    @Override
    public Duration thinkTimeLeft() {
        return binder.thinkTimeLeft();
    }

    @Override
    public void endTurn() {
        binder.endTurn();
    }

    @Override
    public boolean pause(Duration duration) {

        long millis = duration.isNegative() ? 0 : (duration.compareTo(pauseLeft) < 0 ? duration : pauseLeft).toMillis();
        boolean mayPause = millis > 0
                && self.isActing()
                && !isPaused()
                && rules.thinkTime().isEmpty();
        if (mayPause) {
            askPause((int) millis);
        }
        return mayPause;
    }

    @Override
    public void resume() {
        askPause(0);
    }

    @Override
    public boolean isPaused() {
        return isPaused.getAsBoolean();
    }

    @Override
    public boolean move(int seat, boolean bans) {
        Roster roster = reader.roster();
        boolean hasSay = roster.owner(seat) != null
                && self.isActing()
                && KickRule.hasSay(rules.kicks(), roster, self.seat(), seat)
                && (bans || !Seats.has(roster.present(), seat));
        if (hasSay) {
            referee.channel()
                    .send(Message.of(
                            Message.start(new MovedEncoder()).seat((short) seat).bans(Wire.flag(bans))));
        }
        return hasSay;
    }

    private void askPause(int millis) {
        referee.channel().send(Message.of(Message.start(new AskPauseEncoder()).millis(millis)));
    }
}
