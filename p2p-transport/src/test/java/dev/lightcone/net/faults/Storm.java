package dev.lightcone.net.faults;

import dev.lightcone.Outcome;
import dev.lightcone.internal.simulation.Dice;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.function.BiPredicate;
import java.util.function.ObjIntConsumer;

/** Draws the faults of one match. All have healed by the time that it returns, but the dead may stay dead. */
final class Storm {
    private static final int KINDS = 9;

    private final Table table;
    private final Dice dice;
    private final Map<String, Integer> counts;
    private int leftMs;

    Storm(Table table, Dice dice, Map<String, Integer> counts) {
        this.table = table;
        this.dice = dice;
        this.counts = counts;
    }

    void rage() {
        leftMs = dice.between(3_000, 15_000);
        for (Machine late : table.those(machine -> machine.number >= table.plan.founders())) {
            table.after(dice.between(0, leftMs), () -> enter(late, "late join", true));
        }
        while (leftMs > 0) {
            strike();
            int pauseMs = Math.min(leftMs, dice.between(50, 2500));
            table.run(pauseMs);
            leftMs -= pauseMs;
        }
    }

    private void strike() {
        Machine one = dice.oneOf(table.running());
        Machine other = dice.oneOf(table.those(machine -> machine != one));
        List<Machine> side = table.those(machine -> machine == one || (machine != other && dice.chance(0.4)));
        BiPredicate<Machine, Machine> itsLinks = (from, to) -> from == one || to == one;
        String pair = one + " to " + other;
        switch ((int) dice.below(KINDS)) {
            case 0 -> {
                int loss = dice.between(20, 70);
                spell("loss", loss + " % at " + one, itsLinks, (wire, sign) -> wire.lossPercent += sign * loss);
            }
            case 1 -> {
                int lag = dice.between(100, 1200);
                spell("lag", lag + " ms at " + one, itsLinks, (wire, sign) -> wire.delayMs += sign * lag);
            }
            case 2 -> cut("one-way cut", pair, (from, to) -> from == one && to == other);
            case 3 -> cut("cut", pair, (from, to) -> (from == one && to == other) || (from == other && to == one));
            case 4 -> cut("partition", side, (from, to) -> side.contains(from) != side.contains(to));
            case 5 -> cut("one-way partition", side, (from, to) -> side.contains(from) && !side.contains(to));
            case 6 -> remove(table.machines.get(0), "host's death", false);
            case 7 -> remove(one, "crash", false);
            default -> remove(one, "leave", true);
        }
    }

    private void cut(String kind, Object where, BiPredicate<Machine, Machine> hits) {
        spell(kind, where, hits, (wire, sign) -> wire.cuts += sign);
    }

    private void spell(
            String kind, Object where, BiPredicate<Machine, Machine> hits, ObjIntConsumer<Switchboard.Wire> change) {
        int lengthMs = Math.min(leftMs, dice.between(100, 8000));
        note(kind, where + " for " + lengthMs + " ms");
        for (Machine from : table.machines) {
            for (Machine to : table.machines) {
                if (hits.test(from, to)) {
                    Switchboard.Wire wire = table.board.wire(from.number, to.number);
                    change.accept(wire, 1);
                    table.after(lengthMs, () -> change.accept(wire, -1));
                }
            }
        }
    }

    private void remove(Machine victim, String kind, boolean isPolite) {
        if (!victim.isRunning || !canGoOnWithout(victim)) {
            return;
        }
        note(kind, victim);
        if (isPolite) {
            victim.leave();
        } else {
            victim.crash();
        }
        if (dice.chance(0.75)) {
            boolean atNewId = dice.chance(0.6);
            int awayMs = Math.min(leftMs, dice.chance(0.3) ? dice.between(0, 200) : dice.between(200, 4000));
            table.after(awayMs, () -> enter(victim, atNewId ? "restart at another id" : "restart", atNewId));
        }
    }

    /**
     * No protocol saves a match whose state is gone, or joins peers that have no id of each other's. So somebody must
     * stay whom all see present, and the rest must still be connected by the ids that they have sent to.
     */
    private boolean canGoOnWithout(Machine victim) {
        List<Machine> playing = table.those(Machine::isPlaying);
        List<Machine> rest = table.those(machine -> machine != victim && machine.isRunning && machine.hasPlayed);
        List<Machine> reached = new ArrayList<>(rest.stream()
                .filter(keeper -> keeper.isPlaying() && playing.stream().allMatch(any -> any.seesPresent(keeper)))
                .limit(1)
                .toList());
        for (int i = 0; i < reached.size(); i++) {
            Switchboard.Plug near = reached.get(i).plug;
            for (Machine far : rest) {
                if (!reached.contains(far) && (near.knows(far.plug) || far.plug.knows(near))) {
                    reached.add(far);
                }
            }
        }
        return !reached.isEmpty() && reached.size() == rest.size();
    }

    private void enter(Machine machine, String kind, boolean atNewId) {
        Machine contact = dice.oneOf(table.those(other -> other.isRunning && other.hasPlayed));
        machine.join(contact, atNewId);
        note(kind, machine + " through " + contact);
        watchEntry(machine, machine.plug, contact.plug);
    }

    /** A player whose contact has died before letting it in is told so, and tries another. */
    private void watchEntry(Machine machine, Switchboard.Plug process, Switchboard.Plug contactsProcess) {
        if (!machine.isRunning || machine.plug != process || machine.hasPlayed) {
            return;
        }
        boolean hasLostItsContact = table.running().stream().noneMatch(other -> other.plug == contactsProcess);
        if (hasLostItsContact && machine.match.outcome().map(Outcome::kind).orElse(null) == Outcome.Kind.UNREACHABLE) {
            machine.crash();
            enter(machine, "second try", false);
        } else {
            table.after(100, () -> watchEntry(machine, process, contactsProcess));
        }
    }

    private void note(String kind, Object detail) {
        counts.merge(kind, 1, Integer::sum);
        table.note("FAULT " + kind + ": " + detail);
    }
}
