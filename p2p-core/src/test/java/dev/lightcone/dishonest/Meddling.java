package dev.lightcone.dishonest;

import static java.time.Duration.ofMillis;

import dev.lightcone.internal.remote.Remote;
import dev.lightcone.internal.simulation.Dice;
import dev.lightcone.internal.wire.Message;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/** Withholds, delays, damages and replays the true messages, its own and those that it hears, differently for each peer. */
final class Meddling implements Lie {
    private enum Fate {
        SEND,
        WITHHOLD,
        DELAY,
        DAMAGE
    }

    private record Topic(int seat, int templateId) {}

    private final Map<Topic, Fate> fates = new HashMap<>();
    private final List<Message> recorded = new ArrayList<>();

    @Override
    public boolean lets(Insider me, Remote to, Message message) {
        recorded.add(message);
        Fate fate = fates.computeIfAbsent(
                new Topic(to.seat(), message.templateId()),
                unused -> me.dice.chance(0.4) ? Fate.SEND : me.dice.oneOf(List.of(Fate.values())));
        switch (fate) {
            case DELAY ->
                me.after(ofMillis(me.dice.below(me.dice.oneOf(300, 1500, 20_000))), () -> me.send(to, message));
            case DAMAGE -> me.send(to, damaged(me.dice, message));
            case SEND, WITHHOLD -> {}
        }
        return fate == Fate.SEND;
    }

    @Override
    public void onHeard(Insider me, Remote from, Message message) {
        recorded.add(message);
    }

    @Override
    public void tell(Insider me) {
        if (!recorded.isEmpty()) {
            Message old = me.dice.oneOf(recorded);
            me.send(me.somePeers(), me.dice.chance(0.3) ? damaged(me.dice, old) : old);
        }
        if (me.dice.chance(0.05)) {
            fates.clear();
        }
    }

    private static Message damaged(Dice dice, Message message) {
        byte[] bytes = Arrays.copyOf(
                message.array(), dice.chance(0.2) ? dice.between(0, message.length() + 8) : message.length());
        if (bytes.length > 0) {
            bytes[dice.between(0, Math.min(bytes.length - 1, dice.oneOf(16, 100, 10_000)))] =
                    (byte) dice.oneOf(0, 1, 63, 64, 127, -1, (int) dice.bits());
        }
        return Message.of(message.templateId(), bytes);
    }
}
