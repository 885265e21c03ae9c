package dev.lightcone.internal.simulation.faults;

import dev.lightcone.internal.simulation.oracle.Action;
import dev.lightcone.internal.simulation.oracle.ProbeBot;
import dev.lightcone.internal.simulation.oracle.ProbeCommand;
import java.nio.ByteBuffer;
import java.util.List;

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

    /** All that a process submitted after it last heard of its own removal must have run. */
    void checkThatNoneIsMissing(Life life) {
        long ran = actions.stream()
                .flatMap(action -> action.commands().stream())
                .map(ProbeCommand::parse)
                .filter(command -> command.author() == life.bot.author())
                .filter(command -> command.sequence() >= life.firstSafeCommand())
                .count();
        int owed = life.bot.submitted() - life.firstSafeCommand();
        if (ran != owed) {
            throw PROMISE.broken("seat " + life.match.seat() + " submitted " + owed + " commands from number "
                    + life.firstSafeCommand() + " on, of which " + ran + " ran");
        }
    }
}
