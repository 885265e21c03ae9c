package dev.lightcone.internal.simulation.faults;

import dev.lightcone.internal.codecs.wire.DecidedDecoder;
import dev.lightcone.internal.codecs.wire.PrepareDecoder;
import dev.lightcone.internal.codecs.wire.ProposeDecoder;
import dev.lightcone.internal.simulation.Dice;
import java.util.function.IntConsumer;
import org.agrona.DirectBuffer;

/** Picks off a coordinator in mid-ballot, when a phase's message has gone to some of the voters but not to all. */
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
        phase = dice.oneOf(PrepareDecoder.TEMPLATE_ID, ProposeDecoder.TEMPLATE_ID, DecidedDecoder.TEMPLATE_ID);
        messagesToSpare = dice.between(0, 3);
    }

    @Override
    public void onMessageSent(int from, int to, int template, DirectBuffer message) {
        if (shots > 0 && template == phase && messagesToSpare-- == 0) {
            arm(shots - 1);
            kill.accept(from);
        }
    }
}
