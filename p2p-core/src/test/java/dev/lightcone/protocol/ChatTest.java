package dev.lightcone.protocol;

import static dev.lightcone.MatchEvent.Type.CHAT;
import static java.time.Duration.ofMillis;
import static java.time.Duration.ofSeconds;
import static org.assertj.core.api.Assertions.assertThat;

import dev.lightcone.Match;
import dev.lightcone.MatchEvent;
import dev.lightcone.Options;
import dev.lightcone.testing.LinkConditions;
import java.util.List;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class ChatTest {
    private final Table<Tally> table = new Table<>(
            1,
            Table.RULES.withSeats(3),
            Tally::new,
            LinkConditions.roundTrip(ofMillis(60))
                    .withLoss(0.1)
                    .withDuplicates(0.2)
                    .withReordering(0.2));

    @ParameterizedTest
    @ValueSource(booleans = {true, false})
    void linesReachTheOthersOnceAndInOrderInTheLobbyAndInPlay(boolean isInLobby) {
        IntStream.range(0, 3).forEach(seat -> table.sit(Options.defaults().withReady(!isInLobby)));
        List<String> lines = List.of("one", "två", "三 🙂", "x".repeat(500));
        table.play(3000);

        lines.forEach(line -> assertThat(table.match(1).chat(line)).isTrue());
        table.play(3000);

        assertThat(table.match(0).isPlaying()).isEqualTo(!isInLobby);
        for (int viewer : new int[] {0, 2}) {
            assertThat(table.events(viewer, CHAT)).extracting(MatchEvent::text).isEqualTo(lines);
            assertThat(table.events(viewer, CHAT)).allMatch(event -> event.seat() == 1);
        }
    }

    @Test
    void chatPassesWhileNoTickDoes() {
        table.start().play(1000).match(0).pause(ofSeconds(30));
        long tick = table.play(3000).match(2).tick();

        table.match(1).chat("back soon");

        table.awaitEvent(2, CHAT);
        assertThat(table.match(2).tick()).isEqualTo(tick);
    }

    @Test
    void aLineCannotSteerATerminal() {
        table.start().match(1).chat("\u001b[2Jhello\nseat 0: bye");

        table.awaitEvent(0, CHAT);

        assertThat(table.events(0, CHAT).get(0).text()).contains("hello").doesNotContain("\u001b", "\n");
    }

    @Test
    void theEleventhLineInTenSecondsIsRefused() {
        Match<Tally> match = table.start().match(1);

        assertThat(IntStream.range(0, 15).filter(i -> match.chat("spam"))).hasSize(10);
        table.play(11_000);
        assertThat(match.chat("sorry")).isTrue();
        assertThat(table.play(2000).events(0, CHAT)).hasSize(11);
    }
}
