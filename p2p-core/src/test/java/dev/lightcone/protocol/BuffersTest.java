package dev.lightcone.protocol;

import static org.assertj.core.api.Assertions.assertThat;

import dev.lightcone.GameFactory;
import dev.lightcone.Match;
import dev.lightcone.MatchEvent;
import dev.lightcone.Options;
import dev.lightcone.Sphere;
import dev.lightcone.Turn;
import dev.lightcone.WorldTurn;
import java.nio.ByteBuffer;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.HashSet;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** The buffers that a game hands in, and those that its steps are handed. */
class BuffersTest {
    @Test
    void allThatAStepIsHandedStaysValidUntilItReturns() {
        Set<String> seen = new HashSet<>();
        GameFactory<Walkers> holding = setup -> new Walkers(setup, 0, 50) {
            @Override
            public void step(Turn turn) {
                List<ByteBuffer> held = new ArrayList<>(List.of(turn.input(0), turn.input(1), turn.input(0)));
                for (int seat = 0; seat < 2; seat++) {
                    for (int i = 0; i < turn.commandCount(seat); i++) {
                        held.add(turn.command(seat, i));
                    }
                }
                IntStream.range(0, turn.broadcastCount()).forEach(i -> held.add(turn.broadcast(i)));
                seen.add(read(held));
                if (turn.tick() == 0) {
                    for (int seat = 0; seat < 2; seat++) {
                        turn.announce(seat, number(30 + seat));
                        turn.relocate(seat, new Sphere().set(1 + 50 * seat, 0, 0, RADIUS));
                    }
                }
                seen.add(Arrays.asList(turn.arrival(0), turn.arrival(1)).toString());
            }

            @Override
            public void stepWorld(WorldTurn turn) {
                IntStream.range(0, turn.announcementCount())
                        .mapToObj(turn::announcement)
                        .toList()
                        .forEach(turn::broadcast);
            }
        };
        Table<Walkers> table = new Table<>(Table.RULES.withLength(200).withInputDelay(6), holding, 20);
        for (int seat = 0; seat < 2; seat++) {
            Match<Walkers> match =
                    table.sit(Options.defaults()).setBot(unused -> {}).match();
            match.input(Tally.number(1 + seat));
            match.submit(Tally.number(10 + seat));
            match.submit(ByteBuffer.allocate(300).putInt(0, 20 + seat));
        }

        table.finishInAgreement();

        assertThat(seen)
                .contains("1 2 1 10 20 11 21", "1 2 1", "1 2 1 30 31", "[(1, 0, 0) radius 100, (51, 0, 0) radius 100]");
    }

    @Test
    void aStepThatReadsOneLongCommandAgainAndAgainIsLentABoundedAmount() {
        Set<ByteBuffer> distinct = Collections.newSetFromMap(new IdentityHashMap<>());
        GameFactory<Tally> greedy = setup -> new Tally(setup) {
            @Override
            public void step(Turn turn) {
                for (int unit = 0; unit < 1000 && turn.commandCount(1) > 0; unit++) {
                    ByteBuffer command = turn.command(1, 0);
                    hashes[1] += command.getInt();
                    distinct.add(command);
                }
            }
        };
        Table<Tally> table = new Table<>(Table.RULES.withLength(300), greedy, 20).start();
        table.match(1).submit(ByteBuffer.allocate(32 * 1024).putInt(0, 3));

        table.finishInAgreement();

        assertThat(table.match(0).game().hashes[1]).isEqualTo(3000);
        assertThat(distinct).as("by two peers").hasSize(2 * 32);
    }

    @ParameterizedTest
    @ValueSource(ints = {4, 16})
    void anUnflippedInputIsWarnedOfOnce(int capacity) {
        Table<Tally> table = new Table<>(Table.RULES, Tally::new, 20).start();
        table.peer(1).setBot(match -> match.input(ByteBuffer.allocate(capacity).putInt(7)));

        assertThat(table.play(1000).events(1, MatchEvent.Type.WARNING))
                .singleElement()
                .satisfies(warning -> {
                    assertThat(warning.reason()).isEqualTo(MatchEvent.Reason.UNFLIPPED_BUFFER);
                    assertThat(warning.text()).contains("the input", "flip()");
                });
    }

    @Test
    void anUnflippedCommandIsWarnedOfButNoEmptyInputNorPartOfABuffer() {
        Table<Tally> table = new Table<>(Table.RULES, Tally::new, 20).start();
        table.match(1).input(ByteBuffer.allocate(0));
        table.match(1).input(ByteBuffer.allocate(8).putInt(1).putInt(2).position(4));
        table.match(1).input(ByteBuffer.allocate(16).position(4).limit(8));
        assertThat(table.play(100).events(1, MatchEvent.Type.WARNING)).isEmpty();

        table.match(1).submit(ByteBuffer.allocate(8).putInt(7));

        assertThat(table.play(100).events(1, MatchEvent.Type.WARNING))
                .extracting(MatchEvent::reason)
                .containsExactly(MatchEvent.Reason.UNFLIPPED_BUFFER);
    }

    private static String read(List<ByteBuffer> buffers) {
        return buffers.stream().map(buffer -> Integer.toString(buffer.getInt())).collect(Collectors.joining(" "));
    }
}
