package dev.lightcone.internal.vote;

import dev.lightcone.internal.vote.Statement.Kind;
import java.util.List;
import java.util.stream.IntStream;

/** Sets of statements about two values, as the bits of an int: five for each round. */
final class Statements {
    static final List<String> VALUES = List.of("x", "y");
    static final int PER_ROUND = 5;
    static final int MOST_ROUNDS = Integer.SIZE / PER_ROUND;

    private Statements() {}

    static Statement<String> at(int index) {
        int inRound = index % PER_ROUND;
        Kind kind = inRound < 2 ? Kind.APPROVE : inRound < 4 ? Kind.CONFIRM : Kind.SKIP;
        return new Statement<>(kind, index / PER_ROUND, kind == Kind.SKIP ? null : VALUES.get(inRound % 2));
    }

    static int bit(Statement<String> statement) {
        int inRound =
                switch (statement.kind()) {
                    case APPROVE -> VALUES.indexOf(statement.value());
                    case CONFIRM -> 2 + VALUES.indexOf(statement.value());
                    case SKIP -> 4;
                };
        return 1 << (PER_ROUND * statement.round() + inRound);
    }

    /** Returns all statements of the rounds before this one. */
    static int before(int round) {
        return (1 << (PER_ROUND * round)) - 1;
    }

    static int of(int round) {
        return before(1) << (PER_ROUND * round);
    }

    static boolean isSubset(int part, int whole) {
        return (part & ~whole) == 0;
    }

    static List<Statement<String>> list(int set) {
        return IntStream.range(0, Integer.SIZE)
                .filter(index -> (set >>> index & 1) != 0)
                .mapToObj(Statements::at)
                .toList();
    }
}
