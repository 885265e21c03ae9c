package dev.lightcone.internal.simulation.faults;

import dev.lightcone.internal.codecs.wire.DecidedDecoder;
import dev.lightcone.internal.codecs.wire.FencesDecoder;
import dev.lightcone.internal.codecs.wire.FloorDecoder;
import dev.lightcone.internal.codecs.wire.ProposalDecoder;
import dev.lightcone.internal.codecs.wire.VotesDecoder;
import dev.lightcone.internal.simulation.Dice;
import dev.lightcone.internal.wire.Message;
import java.util.function.IntConsumer;

/** Picks off a voter in mid-vote, when one of its messages has gone to some of the others but not to all. */
final class Assassin implements FrameTap.Listener {
    private final Dice dice;
    private final IntConsumer kill;
    private int shots;
    private int phase;
    private int messagesToSpare;

    Assassin(Dice dice, IntConsumer kill) {
        this.dice = dice;
        this.kill = kill;
    }

    void arm(int victims) {
        shots = victims;
        phase = dice.oneOf(
                FloorDecoder.TEMPLATE_ID,
                FencesDecoder.TEMPLATE_ID,
                ProposalDecoder.TEMPLATE_ID,
                VotesDecoder.TEMPLATE_ID,
                DecidedDecoder.TEMPLATE_ID);
        messagesToSpare = dice.between(0, phase == VotesDecoder.TEMPLATE_ID ? 20 : 3);
    }

    @Override
    public void onMessageSent(int from, int to, Message message) {
        if (shots > 0 && message.templateId() == phase && messagesToSpare-- == 0) {
            arm(shots - 1);
            kill.accept(from);
        }
    }
}
