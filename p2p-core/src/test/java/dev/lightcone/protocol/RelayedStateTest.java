package dev.lightcone.protocol;

import static org.assertj.core.api.Assertions.assertThat;

import dev.lightcone.MatchEvent;
import dev.lightcone.Rules;
import dev.lightcone.internal.simulation.Node;
import java.time.Duration;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class RelayedStateTest {

    @ParameterizedTest
    @ValueSource(ints = {200, 20_000})
    void byTurnsAndWithoutCheckpointsASpectatorHasAStateForALatecomer(int thinkMs) {
        Rules rules = Rules.turnBased("test/1", Duration.ofMillis(thinkMs))
                .withCheckpointInterval(Duration.ZERO)
                .withSpectators(10);
        Table<Tally> table = new Table<>(rules, Tally::new, 40).start();
        Node<Tally> relay = table.watch(table.peer(0));
        table.play(105_000); // until the first turns are forgotten
        Node<Tally> latecomer = table.watch(relay);
        table.play(5000);
        assertThat(latecomer.events()).anyMatch(event -> event.type() == MatchEvent.Type.RESTORED);
    }
}
