package dev.lightcone.dishonest;

import dev.lightcone.internal.simulation.Dice;
import dev.lightcone.samples.misbehave.Accomplice;
import dev.lightcone.samples.misbehave.Draft;
import dev.lightcone.samples.misbehave.Trick;
import java.util.ArrayList;
import java.util.List;

/** Sends its own old packets again, and passes off those of the others as its own. */
final class ReplayedPackets implements Trick {
    private final List<Draft> recorded = new ArrayList<>();
    private final Dice dice = new Dice(1);
    private final boolean includesOthers;

    ReplayedPackets(boolean includesOthers) {
        this.includesOthers = includesOthers;
    }

    @Override
    public void onSend(Accomplice accomplice, int link, Draft packet) {
        recorded.add(new Draft(packet.bytes(), 0, packet.length()));
        if (accomplice.isTimeToCheat() && dice.chance(0.5)) {
            accomplice.smuggle(link, dice.oneOf(recorded));
        }
    }

    @Override
    public void onReceive(Accomplice accomplice, int link, Draft packet) {
        if (includesOthers) {
            recorded.add(new Draft(packet.bytes(), 0, packet.length()));
        }
    }
}
