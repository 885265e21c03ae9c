package dev.lightcone.internal.simulation.faults;

import dev.lightcone.internal.simulation.Cluster;
import dev.lightcone.internal.simulation.Dice;
import dev.lightcone.internal.simulation.Route;
import dev.lightcone.testing.LinkConditions;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.function.UnaryOperator;

/** The links of a trial: bad from the start, worse in spells, and calm at the end. */
final class Weather {
    private record Link(Player from, Player to, Route route, LinkConditions calm, LinkConditions bad) {}

    private final Cluster cluster;
    private final List<Link> links = new ArrayList<>();
    private boolean isCalm;

    Weather(Cluster cluster, Scenario scenario, List<Player> players, Dice dice) {
        this.cluster = cluster;
        for (Player from : players) {
            for (Player to : players) {
                if (from != to) {
                    LinkConditions calm = scenario.drawCalmLink(dice);
                    Route route = cluster.route(from.node, to.node);
                    route.setConditions(Scenario.drawBadLink(dice, calm));
                    links.add(new Link(from, to, route, calm, route.conditions()));
                }
            }
        }
    }

    /** Loses all that the senders send to the receivers, for a while. */
    void cut(List<Player> senders, List<Player> receivers, Duration duration) {
        for (Link link : between(senders, receivers)) {
            link.route.cut();
            cluster.after(duration, link.route::mend);
        }
    }

    void worsen(List<Player> senders, List<Player> receivers, Duration duration, UnaryOperator<LinkConditions> change) {
        for (Link link : between(senders, receivers)) {
            link.route.setConditions(change.apply(link.bad));
            cluster.after(duration, () -> link.route.setConditions(isCalm ? link.calm : link.bad));
        }
    }

    void calm() {
        isCalm = true;
        cluster.heal();
        links.forEach(link -> link.route.setConditions(link.calm));
    }

    private List<Link> between(List<Player> senders, List<Player> receivers) {
        return links.stream()
                .filter(link -> senders.contains(link.from) && receivers.contains(link.to))
                .toList();
    }
}
