package dev.lightcone.internal.simulation.faults;

import dev.lightcone.internal.simulation.oracle.Action;
import dev.lightcone.internal.simulation.oracle.ProbeBot;
import dev.lightcone.internal.simulation.oracle.ProbeCommand;
import java.nio.ByteBuffer;
import java.util.BitSet;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/** Checks that one seat's actions are what its player gave: whole, once and in order. */
final class CommandAudit {
    private static final Invariant PROMISE = Invariant.COMMANDS_RUN_ONCE_AND_IN_ORDER;

    private final List<Action> actions;

    CommandAudit(List<Action> actions) {
        this.actions = actions;
    }

    /** Commands may be missing only where the seat was absent in between. */
    void checkOrder(int seat) {
        ProbeCommand last = new ProbeCommand(ProbeCommand.Kind.NOTHING, -1, -1, 0);
        boolean wasAbsent = false;
        long lastStamp = -1;
        for (int tick = 0; tick < actions.size(); tick++) {
            Action action = actions.get(tick);
            String where = " in tick " + tick + " of seat " + seat;
            wasAbsent |= !action.isPresent();
            if (!action.isPresent()
                    && (action.input().hasRemaining() || !action.commands().isEmpty())) {
                throw PROMISE.broken("an absent seat acted" + where);
            }
            if (action.input().hasRemaining()) {
                if (ProbeBot.stamp(action.input()) < lastStamp) {
                    throw PROMISE.broken("an older input came back" + where);
                }
                lastStamp = ProbeBot.stamp(action.input());
            }
            for (ByteBuffer bytes : action.commands()) {
                ProbeCommand command = ProbeCommand.parse(bytes);
                int expected = command.author() == last.author() ? last.sequence() + 1 : 0;
                if (!command.bytes().equals(bytes)) {
                    throw PROMISE.broken("a command was damaged" + where);
                }
                if (command.author() < last.author()
                        || command.sequence() < expected
                        || (command.sequence() > expected && !wasAbsent)) {
                    throw PROMISE.broken(command + " followed " + last + where);
                }
                last = command;
                wasAbsent = false;
            }
        }
    }

    /** Before a referee no absence loses a command: only a process's last ones may be missing. */
    void checkThatNoneIsSkipped(int seat) {
        Map<Integer, Integer> counts = new HashMap<>();
        for (Action action : actions) {
            for (ByteBuffer bytes : action.commands()) {
                ProbeCommand command = ProbeCommand.parse(bytes);
                if (counts.merge(command.author(), 1, Integer::sum) != command.sequence() + 1) {
                    throw PROMISE.broken("seat " + seat + " skipped a command before " + command);
                }
            }
        }
    }

    /** Each command of a process has run or was reported lost; both only if a split took it to another history. */
    void checkThatNoneIsMissing(Life life) {
        BitSet ran = new BitSet();
        actions.stream()
                .flatMap(action -> action.commands().stream())
                .map(ProbeCommand::parse)
                .filter(command -> command.author() == life.bot.author())
                .forEach(command -> ran.set(command.sequence()));
        if (ran.intersects(life.lostCommands()) && !life.hasChangedHistory()) {
            throw PROMISE.broken("seat " + life.match.seat() + " was told of a lost command that ran");
        }
        ran.or(life.lostCommands());
        if (ran.cardinality() != life.bot.submitted()) {
            throw PROMISE.broken("command " + ran.nextClearBit(0) + " of seat " + life.match.seat()
                    + " neither ran nor was reported lost");
        }
    }
}
