package dev.lightcone.internal.peer;

import dev.lightcone.Game;
import dev.lightcone.GameFactory;
import dev.lightcone.Profile;
import dev.lightcone.Setup;
import dev.lightcone.internal.Environment;
import dev.lightcone.internal.event.Events;
import dev.lightcone.internal.lobby.Sheet;
import dev.lightcone.internal.pace.Timing;
import dev.lightcone.internal.recovery.Audit;
import dev.lightcone.internal.recovery.Checkpoints;
import dev.lightcone.internal.recovery.Reporter;
import dev.lightcone.internal.recovery.Sponsor;
import dev.lightcone.internal.verdict.Assembly;
import dev.lightcone.internal.verdict.Blame;
import dev.lightcone.internal.verdict.Council;
import dev.lightcone.internal.verdict.History;
import dev.lightcone.internal.verdict.Roster;
import dev.lightcone.internal.verdict.Witnesses;

/** The parts of one session, wired together. */
final class Parts<G extends Game> {
    final Sheet sheet;
    final Setup setup;
    final Assembly assembly;
    final Timing timing;
    final Checkpoints checkpoints;
    final Witnesses witnesses;
    final Reporter reporter;
    final Audit audit;
    final Recording recording;
    final Stage<G> stage;
    final Player player;
    final Blame blame;
    final Announcer announcer;
    final Sender sender;
    final Forwarder forwarder;
    final Enforcer enforcer;
    final Homecoming homecoming;
    final Sponsor sponsor;
    final Council council;
    final Delegate<G> delegate;

    Parts(Surroundings surroundings, Sheet sheet, GameFactory<G> factory, Profile profile) {
        Environment environment = surroundings.environment();
        Events events = surroundings.events();
        this.sheet = sheet;
        setup = sheet.setup();
        History history = new History(sheet.matchId(), new Roster(setup, sheet.keys(), sheet.matchId()));
        assembly = new Assembly(
                setup.rules(),
                surroundings.time(),
                surroundings.remotes(),
                history,
                environment.signer(),
                surroundings.counters());
        timing = Timing.of(assembly, surroundings.options(), events);
        checkpoints = new Checkpoints(setup.rules());
        witnesses = new Witnesses(assembly);
        reporter = new Reporter(assembly, checkpoints, setup, factory, environment.storage(), surroundings.options());
        audit = new Audit(assembly, checkpoints, reporter, witnesses, events);
        recording = new Recording(surroundings, setup);
        stage = new Stage<>(surroundings, assembly, setup, factory, checkpoints, audit, recording);
        player = new Player(surroundings, assembly, timing.pace(), timing.clock(), timing.renderTimes());
        delegate = new Delegate<>(this, events);
        blame = new Blame(assembly, delegate, events);
        announcer = new Announcer(assembly, stage, player, blame, timing);
        sender = new Sender(assembly, stage, announcer, checkpoints, timing);
        forwarder = new Forwarder(assembly, announcer, timing);
        enforcer = new Enforcer(assembly, stage);
        homecoming = new Homecoming(surroundings, assembly, stage, checkpoints, timing, profile);
        sponsor = new Sponsor(assembly, checkpoints);
        council = new Council(assembly, delegate, blame);
    }
}
