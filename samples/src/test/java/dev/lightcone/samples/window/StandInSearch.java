package dev.lightcone.samples.window;

import dev.lightcone.Listing;
import dev.lightcone.Options;
import dev.lightcone.Profile;
import dev.lightcone.Rules;
import dev.lightcone.samples.Idle;
import dev.lightcone.samples.rps.RpsSample;
import dev.lightcone.testing.SimulatedNetwork;
import java.time.Duration;
import java.util.List;

/** A process that shows the list of matches for a simulated network, so that nothing is broadcast, and prints each choice. */
public final class StandInSearch {
    private StandInSearch() {}

    public static void main(String[] args) {
        RpsSample rps = new RpsSample();
        List<Listing> matches;
        try (SimulatedNetwork network = new SimulatedNetwork(1)) {
            network.host(Rules.realTime("chess/2", 10), rps, named("<html><h1>Eve"));
            network.join(network.host(rps.rules().withSeats(4), rps, named("Ann")), rps.rules(), rps, named("Bob"));
            network.run(Duration.ofSeconds(1));
            matches = network.discover();
        }
        matches.forEach(match -> System.out.println("listed " + match.address()));
        try (Screen screen = Screen.open("Lightcone").orElseThrow()) {
            MatchList list = new MatchList(screen, List.of(rps.rules().gameId()), false);
            while (!screen.isDismissed()) {
                list.update(matches).ifPresent(choice -> System.out.println("chose " + choice));
                Idle.briefly();
            }
        }
    }

    private static Options named(String name) {
        return Options.defaults().withProfile(Profile.named(name));
    }
}
