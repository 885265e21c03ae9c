package dev.lightcone.internal.peer;

import dev.lightcone.Game;
import dev.lightcone.GameFactory;
import dev.lightcone.MatchEvent;
import dev.lightcone.Options;
import dev.lightcone.Outcome;
import dev.lightcone.Profile;
import dev.lightcone.Rules;
import dev.lightcone.SavedMatch;
import dev.lightcone.Setup;
import dev.lightcone.internal.Environment;
import dev.lightcone.internal.codecs.wire.AskBriefingDecoder;
import dev.lightcone.internal.codecs.wire.AskEvidenceDecoder;
import dev.lightcone.internal.codecs.wire.AskHashDecoder;
import dev.lightcone.internal.codecs.wire.AskHistoryDecoder;
import dev.lightcone.internal.codecs.wire.AskSeatDecoder;
import dev.lightcone.internal.codecs.wire.AskStateDecoder;
import dev.lightcone.internal.codecs.wire.AskStintDecoder;
import dev.lightcone.internal.codecs.wire.AskVouchDecoder;
import dev.lightcone.internal.codecs.wire.AttestationDecoder;
import dev.lightcone.internal.codecs.wire.BriefingDecoder;
import dev.lightcone.internal.codecs.wire.DecidedDecoder;
import dev.lightcone.internal.codecs.wire.EvidenceDecoder;
import dev.lightcone.internal.codecs.wire.FencesDecoder;
import dev.lightcone.internal.codecs.wire.FloorDecoder;
import dev.lightcone.internal.codecs.wire.HelloDecoder;
import dev.lightcone.internal.codecs.wire.LackDecoder;
import dev.lightcone.internal.codecs.wire.LobbyPhase;
import dev.lightcone.internal.codecs.wire.MotionDecoder;
import dev.lightcone.internal.codecs.wire.PauseDecoder;
import dev.lightcone.internal.codecs.wire.ProposalDecoder;
import dev.lightcone.internal.codecs.wire.StanceDecoder;
import dev.lightcone.internal.codecs.wire.StateDecoder;
import dev.lightcone.internal.codecs.wire.StateHashDecoder;
import dev.lightcone.internal.codecs.wire.StatusDecoder;
import dev.lightcone.internal.codecs.wire.TwoVotesDecoder;
import dev.lightcone.internal.codecs.wire.VotesDecoder;
import dev.lightcone.internal.codecs.wire.VouchDecoder;
import dev.lightcone.internal.codecs.wire.WitnessDecoder;
import dev.lightcone.internal.event.Counters;
import dev.lightcone.internal.event.Ending;
import dev.lightcone.internal.event.Events;
import dev.lightcone.internal.event.Stats;
import dev.lightcone.internal.exchange.Announcer;
import dev.lightcone.internal.exchange.Forwarder;
import dev.lightcone.internal.exchange.Intake;
import dev.lightcone.internal.exchange.Sender;
import dev.lightcone.internal.feed.Feed;
import dev.lightcone.internal.lobby.Door;
import dev.lightcone.internal.lobby.Sheet;
import dev.lightcone.internal.log.Controls;
import dev.lightcone.internal.log.Logs;
import dev.lightcone.internal.pace.ClockPace;
import dev.lightcone.internal.pace.CommandRate;
import dev.lightcone.internal.pace.Deadlines;
import dev.lightcone.internal.pace.InputDelay;
import dev.lightcone.internal.pace.MatchClock;
import dev.lightcone.internal.pace.Needs;
import dev.lightcone.internal.pace.Pace;
import dev.lightcone.internal.pace.Pauses;
import dev.lightcone.internal.pace.RenderTimes;
import dev.lightcone.internal.pace.ShortDelay;
import dev.lightcone.internal.pace.TurnPace;
import dev.lightcone.internal.pace.Waits;
import dev.lightcone.internal.play.FeedOrigin;
import dev.lightcone.internal.play.LocalState;
import dev.lightcone.internal.play.Player;
import dev.lightcone.internal.play.Presentation;
import dev.lightcone.internal.play.Recording;
import dev.lightcone.internal.play.StepBudget;
import dev.lightcone.internal.recovery.Audit;
import dev.lightcone.internal.recovery.Checkpoints;
import dev.lightcone.internal.recovery.Fetch;
import dev.lightcone.internal.recovery.Reporter;
import dev.lightcone.internal.recovery.Saver;
import dev.lightcone.internal.recovery.Sponsor;
import dev.lightcone.internal.remote.Members;
import dev.lightcone.internal.remote.Remote;
import dev.lightcone.internal.remote.Remotes;
import dev.lightcone.internal.roster.Decision;
import dev.lightcone.internal.roster.History;
import dev.lightcone.internal.roster.Lineup;
import dev.lightcone.internal.roster.Roster;
import dev.lightcone.internal.roster.Self;
import dev.lightcone.internal.roster.Verdict;
import dev.lightcone.internal.save.ReceiptKey;
import dev.lightcone.internal.standing.CatchUp;
import dev.lightcone.internal.standing.DeadEnds;
import dev.lightcone.internal.standing.Enforcer;
import dev.lightcone.internal.standing.Finale;
import dev.lightcone.internal.standing.OwnSeat;
import dev.lightcone.internal.standing.PresenceEvents;
import dev.lightcone.internal.standing.Requests;
import dev.lightcone.internal.standing.SlowMachine;
import dev.lightcone.internal.standing.Standing;
import dev.lightcone.internal.strict.Promises;
import dev.lightcone.internal.suspicion.Charges;
import dev.lightcone.internal.suspicion.Convictions;
import dev.lightcone.internal.suspicion.Suspicion;
import dev.lightcone.internal.suspicion.Witnesses;
import dev.lightcone.internal.time.Time;
import dev.lightcone.internal.time.Timings;
import dev.lightcone.internal.verdict.Acknowledgements;
import dev.lightcone.internal.verdict.Admissions;
import dev.lightcone.internal.verdict.Agreement;
import dev.lightcone.internal.verdict.Applicants;
import dev.lightcone.internal.verdict.Contradictions;
import dev.lightcone.internal.verdict.Floors;
import dev.lightcone.internal.verdict.Gossip;
import dev.lightcone.internal.verdict.Motions;
import dev.lightcone.internal.verdict.Removals;
import dev.lightcone.internal.verdict.Rivals;
import dev.lightcone.internal.verdict.Secession;
import dev.lightcone.internal.verdict.Sides;
import dev.lightcone.internal.verdict.Succession;
import dev.lightcone.internal.verdict.Wishes;
import dev.lightcone.internal.wire.Message;
import dev.lightcone.internal.wire.Notary;
import dev.lightcone.internal.wire.Seats;
import dev.lightcone.internal.wire.Wire;
import dev.lightcone.internal.world.Checkpoint;
import dev.lightcone.internal.world.World;
import java.util.Arrays;
import java.util.List;
import java.util.Objects;
import org.agrona.concurrent.UnsafeBuffer;
import org.jspecify.annotations.Nullable;

/**
 * A match among peers alone: it wires the packages together, and runs their duty cycle. Each poll plays and sends;
 * the rest is upkeep, which runs seldom while all is calm and often while something is wrong. It holds no rule.
 */
final class MeshSession<G extends Game> implements Session<G> {
    private final Sheet sheet;
    private final Setup setup;
    private final History history;
    private final Members members;
    private final Logs logs;
    private final InputDelay delay;
    private final Pace pace;
    private final Pauses pauses;
    private final Presentation<G> presentation;
    private final Waits waits;
    private final LocalState<G> local;
    private final Player player;
    private final Sender sender;
    private final Intake intake;

    private final Rules rules;
    private final Time time;
    private final Remotes remotes;
    private final Events events;
    private final Counters counters;
    private final MatchClock clock;
    private final Needs needs;

    private final StepBudget budget;
    private final Convictions convictions;
    private final Charges charges;
    private final Suspicion suspicion;

    private final Audit audit;

    private final Fetch fetch;
    private final Recording recording;
    private final Saver saver;
    private final @Nullable FeedOrigin origin;
    private final Motions motions;

    private final Floors floors;
    private final Admissions admissions;
    private final Agreement agreement;
    private final Secession secession;
    private final Acknowledgements acknowledgements;
    private final Succession succession;

    private final Forwarder forwarder;
    private final OwnSeat ownSeat;
    private final PresenceEvents presence;
    private final SlowMachine slowMachine;
    private final ShortDelay shortDelay;
    private final Standing<G> standing;
    private final LogUpkeep logUpkeep;
    private final Conclusion conclusion;
    private final Playing playing;
    private final SeatFigures figures;
    private final LackDecoder lack = new LackDecoder();
    private final Routes routes = new Routes();
    private final long createdNs;

    private long upkeepNs = Time.NEVER;
    private boolean isBusy = true;
    private boolean slips;
    private boolean hasStarted;

    MeshSession(
            Environment environment,
            Options options,
            Time time,
            Remotes remotes,
            Controls controls,
            Events events,
            Stats stats,
            Counters counters,
            Sheet sheet,
            GameFactory<G> factory,
            Profile profile) {
        this.sheet = sheet;
        this.time = time;
        this.remotes = remotes;
        this.events = events;
        this.counters = counters;
        Lineup lineup = sheet.lineup();
        setup = lineup.setup();
        rules = setup.rules();
        createdNs = time.nowNs();
        Notary notary = new Notary(environment.signer(), sheet.matchId());
        history = new History(new Roster(lineup, sheet.matchId()));
        members = new Members(history, remotes, notary.key());
        logs = new Logs(rules, environment.signer(), history::roster);

        clock = new MatchClock(rules, lineup.firstTick(), time, members, remotes);
        needs = new Needs(rules, time, members, remotes, clock);
        delay = new InputDelay(rules, members, clock, needs);
        pace = isTurnBased()
                ? new TurnPace(rules, time, members, remotes)
                : new ClockPace(rules, time, members, clock, delay);
        pauses = new Pauses(rules, time, history, members, remotes, notary, clock, events);
        RenderTimes renderTimes =
                new RenderTimes(clock::nowNs, clock.tickNs(), time, options.interpolation(), lineup.firstTick());
        waits = new Waits(time, clock.tickNs());
        Deadlines deadlines = new Deadlines(rules, clock, pace, needs);

        convictions = new Convictions(history.roster(), events);
        charges = new Charges(rules, time, members, remotes, logs, deadlines);
        suspicion = new Suspicion(rules, members, remotes, logs, charges, convictions);
        Witnesses witnesses = new Witnesses(time, members, remotes, logs);

        Checkpoints checkpoints = new Checkpoints(rules);

        Reporter reporter = new Reporter(
                members, remotes, checkpoints, setup, factory, environment.storage(), Reporter.folder(options));
        audit = new Audit(rules, time, history, members, remotes, checkpoints, reporter, witnesses, events);
        ReceiptKey receipts = new ReceiptKey(environment.signer(), setup);
        saver = new Saver(setup, history::roster, members, checkpoints, receipts);
        Sponsor sponsor = new Sponsor(rules, time, history, members, logs, checkpoints);
        fetch = new Fetch(time, history, members, remotes, logs, checkpoints, events);

        recording = new Recording(
                setup, time, environment.storage(), options.recording().orElse(null), events);

        origin = rules.spectators() == 0
                ? null
                : new FeedOrigin(
                        rules, time, history, members, remotes, logs, checkpoints, notary, environment.entropy());
        budget = new StepBudget(time, environment.clock());
        presentation =
                new Presentation<>(rules, time, members, logs, logs, renderTimes, environment.clock(), stats, events);
        local = new LocalState<>(
                (actions, observer) -> new World<>(setup, factory, actions, observer, environment.newShuffle()),
                members,
                logs,
                checkpoints,
                new States(),
                recording,
                presentation,
                new Promises(setup, factory, logs, events, options.hasStrictChecks()),
                stats);
        player = new Player(rules, time, members, logs, controls, pace, clock, renderTimes, budget, waits, stats);

        floors = new Floors(time, history, members, remotes, logs, witnesses);
        Removals removals = new Removals(history, members, logs, suspicion, floors);
        admissions = new Admissions(
                rules,
                time,
                history,
                members,
                remotes,
                notary,
                logs,
                deadlines,
                convictions,
                new FenceTicks(logs, pace, local));
        Applicants applicants = new Applicants(time, history, remotes, notary);
        Contradictions contradictions = new Contradictions(history, remotes, notary, convictions, local::tick);
        secession = new Secession(rules, time, history, members, notary, suspicion, floors, removals, local::tick);
        motions = new Motions(rules, time, history, members, remotes, notary, events, local::tick);
        Wishes wishes = new Wishes(history, members, floors, removals, admissions, applicants, motions, secession);
        agreement = new Agreement(
                rules, time, history, members, remotes, notary, wishes, contradictions, stats::onRejected);

        Gossip gossip = new Gossip(time, history, members, remotes, notary, contradictions, stats::onRejected);
        acknowledgements = new Acknowledgements(history, members, logs);
        Sides sides = new Sides(rules, time, history, members, remotes, gossip, convictions, local::tick);
        Rivals rivals = new Rivals(rules, time, history, members, sides, acknowledgements, removals, convictions);
        succession = new Succession(history, members, agreement, secession, gossip, rivals);

        Announcer announcer =
                new Announcer(time, history, members, logs, clock, pace, needs, delay, waits, charges, suspicion);
        sender = new Sender(
                rules, time, history, members, remotes, logs, announcer, checkpoints, receipts, clock, needs, delay);
        forwarder = new Forwarder(time, members, remotes, logs, announcer, deadlines, counters);
        intake = new Intake(history, members, logs, sender, forwarder, new Arrivals());

        ownSeat = new OwnSeat(
                rules,
                history,
                members,
                logs,
                controls,
                new CommandRate(time, members, remotes),
                environment.entropy(),
                events);
        presence = new PresenceEvents(history.rosterAt(0), history::roster, members, recording, events);
        slowMachine = new SlowMachine(time, events);
        shortDelay = new ShortDelay(delay, waits, events);
        logUpkeep = new LogUpkeep(rules, members, logs, checkpoints, sponsor, ownSeat, witnesses, forwarder, charges);
        conclusion = new Conclusion(
                world -> new Finale(
                        rules, time, history, members, remotes, checkpoints, local.checkpoint(world), world.result()),
                announcer,
                deadlines);
        standing = new Standing<>(
                history,
                members,
                logs,
                local,
                new Enforcer(time, members, logs),
                fetch,
                new CatchUp(rules, time, members, logs, clock, pace, deadlines),
                new Requests(rules, time, history, members, remotes, notary, profile, environment.entropy()),
                new DeadEnds(rules, time, history, members, options.patience()),
                counters,
                new Transitions());
        playing = new MeshPlaying(local, logs, player, pace, pauses, motions, () -> isBusy = true);
        figures = new MeshFigures(rules, members, remotes, logs, waits, delay);

        routes.add(
                agreement::onMessage,
                AskStintDecoder.TEMPLATE_ID,
                FencesDecoder.TEMPLATE_ID,
                FloorDecoder.TEMPLATE_ID,
                ProposalDecoder.TEMPLATE_ID,
                VotesDecoder.TEMPLATE_ID);
        routes.add(applicants::onAskSeat, AskSeatDecoder.TEMPLATE_ID);
        routes.add(motions::onMotion, MotionDecoder.TEMPLATE_ID);
        routes.add(gossip::onAskHistory, AskHistoryDecoder.TEMPLATE_ID);
        routes.add(gossip::onDecided, DecidedDecoder.TEMPLATE_ID);
        routes.add(rivals::onStance, StanceDecoder.TEMPLATE_ID);
        routes.add(contradictions::onTwoVotes, TwoVotesDecoder.TEMPLATE_ID);
        routes.add(witnesses::onWitness, WitnessDecoder.TEMPLATE_ID);
        routes.add(pauses::onPause, PauseDecoder.TEMPLATE_ID);
        routes.add(audit::onAskHash, AskHashDecoder.TEMPLATE_ID);
        routes.add(
                (from, message) -> onStateHash(from.seat(), message.read(new StateHashDecoder())),
                StateHashDecoder.TEMPLATE_ID);
        routes.add(
                (from, message) -> reporter.onAskEvidence(from, message, local.world()),
                AskEvidenceDecoder.TEMPLATE_ID);
        routes.add(reporter::onEvidence, EvidenceDecoder.TEMPLATE_ID);
        routes.add(
                (from, message) -> sponsor.onAskBriefing(from, message, rivals.isLosing() ? null : local.world()),
                AskBriefingDecoder.TEMPLATE_ID);
        routes.add(sponsor::onAskState, AskStateDecoder.TEMPLATE_ID);
        routes.add(sponsor::onAskVouch, AskVouchDecoder.TEMPLATE_ID);
        routes.add(fetch::onBriefing, BriefingDecoder.TEMPLATE_ID);
        routes.add(fetch::onState, StateDecoder.TEMPLATE_ID);
        routes.add(fetch::onVouch, VouchDecoder.TEMPLATE_ID);

        if (origin != null) {
            routes.add(origin::onAttestation, AttestationDecoder.TEMPLATE_ID);
        }
        if (sheet.phase() == LobbyPhase.LOAD) {
            if (sheet.terms().origin() == null) {
                local.begin();
            }
            standing.begin();
        }
    }

    @Override
    public Sheet sheet() {
        return sheet;
    }

    @Override
    public Setup setup() {
        return setup;
    }

    @Override
    public Roster roster() {
        return history.roster();
    }

    @Override
    public Self self() {
        return members;
    }

    @Override
    public LocalState<G> local() {
        return local;
    }

    @Override
    public Presentation<G> presentation() {
        return presentation;
    }

    @Override
    public Playing playing() {
        return playing;
    }

    @Override
    public SeatFigures figures() {
        return figures;
    }

    @Override
    public @Nullable Feed feed() {
        return origin == null ? null : origin.feed();
    }

    History history() {
        return history;
    }

    Logs logs() {
        return logs;
    }

    @Override
    public void offer(byte[] savedState) {
        if (sheet.phase() == LobbyPhase.LOAD && local.shown() == null) {
            local.begin(Checkpoint.of(history.roster().firstTick(), savedState.clone()));
        }
    }

    @Override
    public boolean isUnderWay() {
        return (clock.isRunning() && local.shown() != null) || sheet.phase() == LobbyPhase.RUNNING;
    }

    @Override
    public boolean isLoaded() {
        return local.shown() != null
                && (time.since(createdNs) > Timings.LINKING_NS
                        || Arrays.stream(remotes.all())
                                .allMatch(remote -> !Seats.has(members.present(), remote.seat())
                                        || remote.meter().samples() >= 8));
    }

    @Override
    public void start() {
        clock.start(
                history.roster().firstTick() * clock.tickNs() - 2 * members.roundTripNs() - Timings.ANSWER_SLACK_NS);
        sender.promptAll();
        isBusy = true;
    }

    @Override
    public @Nullable Ending ending() {
        return conclusion.ending();
    }

    @Override
    public void onEnding(Ending ending) {
        if (origin != null) {
            origin.finish(ending.contested(standing.isContested(ending.ticks())));
        }
    }

    @Override
    public void tend() {
        clock.advance(slips && waits.isStalled());
        pauses.update();
        if (time.since(upkeepNs) >= (isBusy || waits.isStalled() ? Timings.BUSY_UPKEEP_NS : Timings.CALM_UPKEEP_NS)) {
            upkeepNs = time.nowNs();
            isBusy = upkeep();
        }
    }

    @Override
    public int play() {
        int work = 0;
        World<G> world = local.world();
        if (world != null && standing.isStepping() && clock.isRunning()) {
            work = player.play(world);
            if (world.isOver() && !conclusion.isInFinale()) {
                conclusion.beginFinale(world);
                isBusy = true;
            }
        } else {
            player.rest();
        }
        return work + sender.send();
    }

    @Override
    public int predict() {
        World<G> world = local.world();
        if (world != null && standing.isStepping() && clock.isRunning()) {
            return presentation.predict(world, pace.dueTick(), player.isWaiting(world));
        }
        presentation.stop();
        return 0;
    }

    @Override
    public void onMessage(Remote from, Message message) {
        isBusy = true;
        routes.deliver(from, message);
    }

    @Override
    public boolean onPacket(Remote from, int templateId, UnsafeBuffer packet) {
        if (templateId == StatusDecoder.TEMPLATE_ID) {
            intake.onPacket(from, packet);
        } else if (templateId == LackDecoder.TEMPLATE_ID && isUnderWay()) {
            forwarder.onLack(from, Wire.frame(packet, lack));
            isBusy = true;
        }
        return templateId == StatusDecoder.TEMPLATE_ID || templateId == LackDecoder.TEMPLATE_ID;
    }

    @Override
    public void onHello(Remote from, HelloDecoder hello, Door door) {
        door.answer(from, hello, sheet, history.roster(), local.isOver());
    }

    @Override
    public void onGoodbye(Remote from, boolean hasFinished) {
        if (local.isOver()) {
            members.onGoodbyeAtTheEnd(from, hasFinished);
        } else {
            members.onGoodbye(from, hasFinished);
        }
        isBusy = true;
    }

    @Override
    public void sendLast(Remote to, Message goodbye) {
        sender.sendLast(to, goodbye);
    }

    @Override
    public List<Remote> listeners() {
        return Arrays.stream(remotes.all())
                .filter(remote -> remote.seat() >= 0 && remote.quietNs() < Timings.CHAT_QUIET_NS)
                .toList();
    }

    @Override
    public int speaker(Remote from, int claimedSeat) {
        return from.seat();
    }

    @Override
    public long gone() {
        return members.gone();
    }

    @Override
    public @Nullable SavedMatch save() {
        return saver.save(local.world());
    }

    @Override
    public Ending leave() {
        return conclusion.leave(local);
    }

    @Override
    public Ending close(Ending outcome) {
        presentation.stop();
        ownSeat.reportLostCommands();
        saver.onEnd(outcome);
        if (outcome.kind() == Outcome.Kind.GAME_FAULT && standing.isStepping()) {
            recording.closeAfterFault(outcome.ticks(), logs);
        }
        recording.close(outcome);
        return outcome.contested(standing.isContested(outcome.ticks()));
    }

    /** Returns whether anything calls for another round soon. */
    private boolean upkeep() {
        members.listen();
        tendPace();
        if (!isUnderWay()) {
            return true;
        }
        if (!hasStarted && members.isActing()) {
            beginStint(history.roster().firstTick());
        }
        charges.update(
                waits.blockers() | waits.awaited(),
                admissions.withholders() | agreement.obstructors(),
                floors.seats() != 0 || admissions.isFencing());
        suspicion.update(history.roster().overLimit() | motions.kicked());
        boolean isTroubled = succession.poll(charges.lacking(), standing);
        Ending deadEnd = standing.poll(slowMachine.update(
                local.tick(), pace.dueTick() - local.settledTick(), standing.isStepping() && budget.isSpent()));
        if (logs.isBriefed()) {
            long settledTick = Math.max(fetch.checkpointTick(), local.world() == null ? 0 : local.settledTick());
            isTroubled |= logUpkeep.poll(
                    settledTick, standing.isStepping(), waits.blockers() | waits.awaited(), delay.near());
        }
        World<G> world = local.world();
        if (world != null && standing.isStepping()) {
            tendWorld(world);
        } else {
            conclusion.pollFinale(); // A verdict may have taken the logs from a peer that had no more need of them.
        }
        if (origin != null) {
            if (world != null && origin.needsCheckpoint()) {
                local.checkpoint(world);
            }
            origin.poll(world, pauses.isPaused() ? pauses.pauser() : -1);
        }
        recording.flushIfDue();
        if (Seats.has(motions.kicked(), members.seat())) {
            deadEnd = DeadEnds.released(true, local.settledTick());
        } else if (succession.isExhausted()) {
            deadEnd = DeadEnds.outOfVerdicts(local.settledTick());
        }
        if (deadEnd != null) {
            conclusion.onDeadEnd(deadEnd);
        }
        return isTroubled
                || (charges.lacking() | charges.watched() | suspicion.suspects()) != 0
                || !members.isActing()
                || audit.isDisputing()
                || conclusion.isInFinale();
    }

    private boolean isTurnBased() {
        return rules.thinkTime().isPresent();
    }

    private void tendPace() {
        World<G> world = local.world();
        // In a spatial match that runs, each tick surveys.
        if (world != null
                && members.seat() >= 0
                && (!world.isSpatial() || isTurnBased() || clock.isHolding() || !isUnderWay())) {
            delay.survey(world);
        }
        needs.update(delay.near());
        shortDelay.update(local.tick());
        if (!isTurnBased() || !clock.isRunning()) {
            clock.synchronize();
        }
    }

    private void tendWorld(World<G> world) {
        slips = !isTurnBased()
                && waits.isStalled()
                && clock.shouldSlip(world.frontier(members.seat()) + rules.prediction(), needs.revealGraceNs());
        Audit.Ruling ruling = audit.poll(logs, suspicion.convicted());
        if (ruling == Audit.Ruling.REPAIR && !conclusion.isInFinale()) {
            standing.repair();
        } else if (ruling != Audit.Ruling.NOTHING) {
            conclusion.onDesync(local, audit.summary());
        } else if (!audit.isDisputing()) {
            conclusion.pollFinale();
        }
    }

    private void beginStint(long tick) {
        needs.update(delay.near());
        pace.beginStint(Objects.requireNonNull(local.world()));
        local.beginRecording(!hasStarted
                && tick == history.roster().firstTick()
                && sheet.terms().origin() != null);
        presence.update(tick);
        if (!hasStarted) {
            hasStarted = true;
            events.add(MatchEvent.Type.STARTED, members.seat(), tick, "");
        }
    }

    private void onStateHash(int seat, StateHashDecoder report) {
        saver.onStateHash(seat, report);
        World<G> world = local.world();
        if (world != null && standing.isStepping()) {
            audit.onStateHash(seat, report, world);
        }
    }

    private final class States implements LocalState.Listener {
        @Override
        public void onWorld(World<?> world) {
            if (origin != null) {
                origin.onWorld(world);
            }
        }

        @Override
        public void onSettled(World<?> world) {
            if (origin != null) {
                origin.onSettled(world);
            }
        }

        @Override
        public void onCheckpoint(World<?> world) {
            audit.onCheckpoint(world);
        }

        @Override
        public void onForgotten() {
            audit.reset();
        }
    }

    private final class Arrivals implements Intake.Listener {
        @Override
        public void onStatus(Remote from, StatusDecoder status) {
            acknowledgements.onStatus(from, status);
        }

        @Override
        public void onStateHash(int seat, StateHashDecoder report) {
            MeshSession.this.onStateHash(seat, report);
        }

        @Override
        public void onLogGrown() {
            player.onNews();
        }

        @Override
        public void onTrouble() {
            isBusy = true;
        }
    }

    private final class Transitions implements Standing.Listener {
        @Override
        public void onChange(@Nullable Verdict verdict) {
            pauses.onHistoryChanged();
            convictions.onRoster(history.roster());
            if (local.shown() != null) {
                presence.update(local.tick());
            }
            if (!standing.mayResumeStint()) {
                ownSeat.reportLostCommands();
            }
            if (verdict != null) {
                counters.count(
                        verdict.isSecession()
                                ? Counters.Path.SECESSION
                                : verdict.changesNothing() ? Counters.Path.EMPTY_VERDICT : Counters.Path.VOTED_CHANGE);
                if (local.shown() != null) {
                    verdict.releases().forEach(release -> presence.onRelease(release, local.settledTick()));
                }
                audit.onVerdict(verdict);
                secession.onVerdict(verdict);
                verdict.admissions().forEach(admission -> pauses.tell(admission.seat()));
            }
            if (!local.isOver()) {
                conclusion.reopen();
            }
            charges.update(0, 0, false);
            suspicion.update(history.roster().overLimit() | motions.kicked());
            agreement.reopen();
            player.onNews();
            presentation.onVerdict();
            sender.promptAll();
        }

        @Override
        public void onAdmitted(long tick) {
            ownSeat.beginLog();
            if (isUnderWay()) {
                beginStint(tick);
            }
        }

        @Override
        public void onRestored(long tick, boolean isAnotherHistory) {
            events.add(
                    MatchEvent.Type.RESTORED,
                    isAnotherHistory ? MatchEvent.Reason.SPLIT : MatchEvent.Reason.NONE,
                    members.seat(),
                    tick,
                    "");
        }

        @Override
        public void onCaughtUp(long tick, boolean isAnotherHistory) {
            presentation.resumeAt(tick, isAnotherHistory);
            ownSeat.reportWait(tick);
        }

        @Override
        public Decision onRevived(long tick) {
            clock.start(tick * clock.tickNs());
            return secession.alone();
        }

        @Override
        public Decision onTakeover(long tick, Verdict.Admission own) {
            clock.start(tick * clock.tickNs());
            return secession.takeOver(own);
        }
    }
}
