package dev.lightcone.internal.peer;

import dev.lightcone.Options;
import dev.lightcone.internal.Environment;
import dev.lightcone.internal.event.Counters;
import dev.lightcone.internal.event.Events;
import dev.lightcone.internal.log.Controls;
import dev.lightcone.internal.remote.Remotes;
import dev.lightcone.internal.wire.Time;

/** What a peer has from its first poll to its last, before and during the match. */
record Surroundings(
        Environment environment,
        Options options,
        Time time,
        Remotes remotes,
        Events events,
        Controls controls,
        Stats stats,
        Counters counters) {

    static Surroundings of(Environment environment, Options options) {
        Time time = new Time(environment.clock().nanoTime());
        Remotes remotes = new Remotes(environment.transport(), time, environment.entropy());
        Stats stats = new Stats(environment.transport());
        return new Surroundings(
                environment, options, time, remotes, new Events(), new Controls(), stats, new Counters());
    }
}
