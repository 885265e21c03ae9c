package dev.lightcone.internal.simulation.faults;

import dev.lightcone.internal.simulation.Cluster;
import dev.lightcone.internal.simulation.Dice;
import dev.lightcone.internal.simulation.Route;
import dev.lightcone.testing.LinkConditions;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.function.BiPredicate;
import java.util.function.Predicate;
import java.util.function.UnaryOperator;

/** The links of a trial: bad from the start, worse in spells, and calm at the end. */
final class Weather {
    private record Link(Machine from, Machine to, Route route, LinkConditions calm, LinkConditions bad) {}

    final List<Machine> machines;

    private final Cluster cluster;
    private final List<Link> links = new ArrayList<>();
    private boolean isCalm;

    Weather(
            Cluster cluster,
            Scenario scenario,
            List<Machine> machines,
            BiPredicate<Machine, Machine> areLinked,
            Dice dice) {
        this.machines = machines;
        this.cluster = cluster;
        for (Machine from : machines) {
            for (Machine to : machines) {
                if (from != to && areLinked.test(from, to)) {
                    LinkConditions calm = scenario.drawCalmLink(dice);
                    Route route = cluster.fabric().route(from.address(), to.address());
                    route.setConditions(Scenario.drawBadLink(dice, calm));
                    links.add(new Link(from, to, route, calm, route.conditions()));
                }
            }
        }
    }

    List<Machine> those(Predicate<Machine> condition) {
        return machines.stream().filter(condition).toList();
    }

    /** Returns the machines to which one has a link that the weather reaches. */
    List<Machine> neighbours(Machine machine) {
        return between(List.of(machine), machines).stream().map(Link::to).toList();
    }

    /** Keeps the link between two machines calm throughout. */
    void shelter(Machine one, Machine other) {
        List<Link> sheltered = between(List.of(one, other), List.of(one, other));
        sheltered.forEach(link -> link.route.setConditions(link.calm));
        links.removeAll(sheltered);
    }

    /** Loses all that the senders send to the receivers, for a while. */
    void cut(List<? extends Machine> senders, List<? extends Machine> receivers, Duration duration) {
        for (Link link : between(senders, receivers)) {
            link.route.cut();
            cluster.after(duration, link.route::mend);
        }
    }

    void worsen(
            List<? extends Machine> senders,
            List<? extends Machine> receivers,
            Duration duration,
            UnaryOperator<LinkConditions> change) {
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

    private List<Link> between(List<? extends Machine> senders, List<? extends Machine> receivers) {
        return links.stream()
                .filter(link -> senders.contains(link.from) && receivers.contains(link.to))
                .toList();
    }
}
