package dev.lightcone.internal.peer;

import dev.lightcone.Game;
import dev.lightcone.GameFactory;
import dev.lightcone.MatchEvent;
import dev.lightcone.Outcome;
import dev.lightcone.Profile;
import dev.lightcone.Setup;
import dev.lightcone.internal.Environment;
import dev.lightcone.internal.codecs.wire.AskBriefingDecoder;
import dev.lightcone.internal.codecs.wire.AskEvidenceDecoder;
import dev.lightcone.internal.codecs.wire.AskHashDecoder;
import dev.lightcone.internal.codecs.wire.AskStateDecoder;
import dev.lightcone.internal.codecs.wire.BriefingDecoder;
import dev.lightcone.internal.codecs.wire.EvidenceDecoder;
import dev.lightcone.internal.codecs.wire.LackDecoder;
import dev.lightcone.internal.codecs.wire.LobbyPhase;
import dev.lightcone.internal.codecs.wire.PauseDecoder;
import dev.lightcone.internal.codecs.wire.SegmentDecoder;
import dev.lightcone.internal.codecs.wire.StateDecoder;
import dev.lightcone.internal.codecs.wire.StateHashDecoder;
import dev.lightcone.internal.codecs.wire.StatusDecoder;
import dev.lightcone.internal.codecs.wire.WitnessDecoder;
import dev.lightcone.internal.event.Counters;
import dev.lightcone.internal.event.Ending;
import dev.lightcone.internal.event.Events;
import dev.lightcone.internal.lobby.Sheet;
import dev.lightcone.internal.log.Author;
import dev.lightcone.internal.log.Logs;
import dev.lightcone.internal.log.SeatLog;
import dev.lightcone.internal.pace.MatchClock;
import dev.lightcone.internal.pace.Timing;
import dev.lightcone.internal.recovery.Audit;
import dev.lightcone.internal.recovery.Checkpoints;
import dev.lightcone.internal.recovery.Reporter;
import dev.lightcone.internal.recovery.Restore;
import dev.lightcone.internal.recovery.Sponsor;
import dev.lightcone.internal.remote.Remote;
import dev.lightcone.internal.verdict.Assembly;
import dev.lightcone.internal.verdict.Blame;
import dev.lightcone.internal.verdict.Council;
import dev.lightcone.internal.verdict.History;
import dev.lightcone.internal.verdict.Participant;
import dev.lightcone.internal.verdict.Reasons;
import dev.lightcone.internal.verdict.Roster;
import dev.lightcone.internal.verdict.Verdict;
import dev.lightcone.internal.verdict.Witnesses;
import dev.lightcone.internal.wire.Message;
import dev.lightcone.internal.wire.Seats;
import dev.lightcone.internal.wire.Time;
import dev.lightcone.internal.world.Checkpoint;
import dev.lightcone.internal.world.World;
import java.util.Arrays;
import java.util.HexFormat;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/**
 * A match whose seed is drawn, from this peer's side. Each poll plays and sends; the rest is upkeep, which runs seldom
 * while all is calm and often while something is wrong.
 */
final class Session<G extends Game> implements Participant {
    private static final long CALM_UPKEEP_NS = 100 * Time.MS;
    private static final long BUSY_UPKEEP_NS = 4 * Time.MS;
    private static final long LINKING_PATIENCE_NS = 3 * Time.SECOND;

    private final Sheet sheet;
    private final Setup setup;
    private final Time time;
    private final Events events;
    private final Assembly assembly;
    private final Timing timing;
    private final Checkpoints checkpoints;
    private final Witnesses witnesses;
    private final Reporter reporter;
    private final Audit audit;
    private final Recording recording;
    private final Stage<G> stage;
    private final Player player;
    private final Blame blame;
    private final Announcer announcer;
    private final Sender sender;
    private final Forwarder forwarder;
    private final Enforcer enforcer;
    private final Homecoming homecoming;
    private final Sponsor sponsor;
    private final Council council;
    private final long createdNs;
    private long upkeepNs = Time.NEVER;
    private long flushedNs;
    private boolean isBusy = true;
    private boolean slips;
    private boolean hasStarted;
    private @Nullable Finale finale;
    private @Nullable Ending ending;

    Session(Surroundings surroundings, Sheet sheet, GameFactory<G> factory, Profile profile) {
        this.sheet = sheet;
        setup = sheet.setup();
        time = surroundings.time();
        events = surroundings.events();
        createdNs = time.nowNs();
        Environment environment = surroundings.environment();
        History history = new History(sheet.matchId(), new Roster(setup, sheet.keys(), sheet.matchId()));
        assembly = new Assembly(
                setup.rules(), time, surroundings.remotes(), history, environment.signer(), surroundings.counters());
        timing = Timing.of(assembly, surroundings.options(), events);
        checkpoints = new Checkpoints(setup.rules());
        witnesses = new Witnesses(assembly);
        reporter = new Reporter(assembly, checkpoints, setup, factory, environment.storage(), surroundings.options());
        audit = new Audit(assembly, checkpoints, reporter, witnesses, events);
        recording = new Recording(surroundings, setup);
        stage = new Stage<>(surroundings, assembly, setup, factory, checkpoints, audit, recording);
        player = new Player(surroundings, assembly, timing.pace(), timing.clock(), timing.renderTimes());
        blame = new Blame(assembly, this, events);
        announcer = new Announcer(assembly, stage, player, blame, timing);
        sender = new Sender(assembly, stage, announcer, checkpoints, timing);
        forwarder = new Forwarder(assembly, announcer, timing);
        enforcer = new Enforcer(assembly, stage);
        homecoming = new Homecoming(surroundings, assembly, stage, checkpoints, timing, profile);
        sponsor = new Sponsor(assembly, checkpoints);
        council = new Council(assembly, this, blame);
        if (sheet.phase() == LobbyPhase.LOAD) {
            stage.begin();
        }
    }

    Sheet sheet() {
        return sheet;
    }

    Setup setup() {
        return setup;
    }

    Assembly assembly() {
        return assembly;
    }

    Timing timing() {
        return timing;
    }

    Stage<G> stage() {
        return stage;
    }

    Player player() {
        return player;
    }

    Announcer announcer() {
        return announcer;
    }

    /** Returns whether the lobby is over for this peer. */
    boolean isUnderWay() {
        return timing.clock().isRunning() || sheet.phase() == LobbyPhase.RUNNING;
    }

    /** Returns whether the links are measured well enough to choose the first input delay. */
    boolean isLinked() {
        return time.since(createdNs) > LINKING_PATIENCE_NS
                || Arrays.stream(assembly.remotes().all())
                        .allMatch(remote -> remote.seat() < 0 || remote.meter().samples() >= 8);
    }

    /** Starts the clock, early enough for the others to hear of it and to bind tick 0 in time. */
    void start() {
        timing.clock().start(-2 * assembly.roundTripNs() - 100 * Time.MS);
        sender.onVerdict();
        stir();
    }

    /** Returns the outcome, once there is one. */
    @Nullable
    Ending ending() {
        return ending;
    }

    int poll() {
        MatchClock clock = timing.clock();
        clock.advance(slips && player.isStalled());
        timing.pauses().update();
        if (time.since(upkeepNs) >= (isBusy || player.isStalled() ? BUSY_UPKEEP_NS : CALM_UPKEEP_NS)) {
            upkeepNs = time.nowNs();
            isBusy = upkeep();
        }

        int work = 0;
        World<G> world = stage.world();
        Logs logs = stage.logs();
        if (world != null && logs != null && clock.isRunning()) {
            work = player.play(world, logs, stage.author());
            if (world.isOver() && finale == null) {
                finale = new Finale(assembly, checkpoints, stage.checkpoint(world), world.result());
                stir();
            }
        }
        return work + sender.send();
    }

    /** Returns the outcome of closing the match now. */
    Ending leave() {
        World<G> world = stage.world();
        if (finale != null) {
            return finale.ending();
        }
        Ending left = Ending.of(Outcome.Kind.LEFT, "left the match at tick " + stage.tick(), stage.settledTick());
        return world == null ? left : withState(left, world);
    }

    void sendLast(Remote remote, Message goodbye) {
        sender.sendLast(remote, goodbye);
    }

    void close(Outcome outcome) {
        recording.close(outcome);
    }

    /** Returns false if a newer status has overtaken this one. */
    boolean onStatus(Remote from, StatusDecoder status) {
        boolean isNewest = from.onStatus(status);
        if (isNewest) {
            sender.onStatus(from, status);
            if (assembly.onStatus(from) || !assembly.isOnTip(from)) {
                stir();
            }
        }
        return isNewest;
    }

    void onGoodbye(Remote from, boolean hasFinished) {
        if (!hasFinished || !stage.isOver()) {
            assembly.onGoodbye(from);
            stir();
        }
    }

    /** Returns false if the segment was forged. {@code tip} is the sender's, from the same packet. */
    boolean onSegment(Remote from, int tip, SegmentDecoder segment) {
        Logs logs = stage.logs();
        int seat = segment.seat();
        SeatLog log = logs == null ? null : logs.log(seat, segment.stint());
        // A peer on another history may reveal without waiting for seats that are present in this one.
        if (logs == null
                || log == null
                || from.seat() < 0
                || (seat == assembly.seat() && assembly.isActing())
                || !logs.hasRoom(log)
                || (assembly.history().numberOf(tip) < 0 && log.limit() == Long.MAX_VALUE)) {
            segment.sbeSkip();
            return true;
        }
        boolean hadGap = log.hasGap();
        SeatLog.Fate fate = log.accept(segment);
        if (fate == SeatLog.Fate.TAKEN) {
            player.onNews();
            if (seat != from.seat()) {
                forwarder.onForwarded(seat, from);
            }
        } else if (fate == SeatLog.Fate.EARLY && !hadGap) {
            sender.prompt(from);
        }
        if (log.cheat() != null || fate == SeatLog.Fate.REJECTED) {
            stir();
        }
        return fate != SeatLog.Fate.REJECTED;
    }

    void onLack(Remote from, LackDecoder lack) {
        Logs logs = stage.logs();
        if (logs != null) {
            forwarder.onLack(from, lack, logs);
            stir();
        }
    }

    void onStateHash(Remote from, int tip, StateHashDecoder report) {
        World<G> world = stage.world();
        Restore restore = homecoming.restore();
        if (tip != assembly.history().tipTag() || !Seats.has(assembly.present() & ~assembly.retired(), from.seat())) {
            return;
        }
        if (world != null) {
            audit.onStateHash(from.seat(), report, world);
        } else if (restore != null) {
            restore.onStateHash(from.seat(), report);
        }
    }

    void onMessage(Remote from, Message message) {
        stir();
        Logs logs = stage.logs();
        World<G> world = stage.world();
        Author author = stage.author();
        Restore restore = homecoming.restore();
        switch (message.templateId()) {
            case PauseDecoder.TEMPLATE_ID -> {
                if (from.seat() >= 0 && !timing.isTurnBased()) {
                    timing.pauses().onPause(message.read(new PauseDecoder()));
                }
            }
            case WitnessDecoder.TEMPLATE_ID -> {
                if (logs != null && from.seat() >= 0) {
                    witnesses.onWitness(logs, message);
                }
            }
            case AskHashDecoder.TEMPLATE_ID ->
                audit.onAskHash(from, message.read(new AskHashDecoder()).tick());
            case StateHashDecoder.TEMPLATE_ID ->
                onStateHash(from, from.word().tip(), message.read(new StateHashDecoder()));
            case AskEvidenceDecoder.TEMPLATE_ID ->
                reporter.onAskEvidence(
                        from, message.read(new AskEvidenceDecoder()).tick(), world);
            case EvidenceDecoder.TEMPLATE_ID -> reporter.onEvidence(from, message);
            case AskBriefingDecoder.TEMPLATE_ID -> {
                if (logs != null && world != null && author != null) {
                    author.sign();
                    sponsor.onAskBriefing(from, message.read(new AskBriefingDecoder()), logs, world);
                }
            }
            case AskStateDecoder.TEMPLATE_ID ->
                sponsor.onAskState(from, message.read(new AskStateDecoder()).tick());
            case BriefingDecoder.TEMPLATE_ID -> {
                if (restore != null && logs == null) {
                    restore.onBriefing(from, message);
                    Logs briefed = restore.logs();
                    if (briefed != null) {
                        enforcer.reset();
                        stage.follow(briefed, restore.tick());
                    }
                }
            }
            case StateDecoder.TEMPLATE_ID -> {
                if (restore != null) {
                    restore.onState(from, message);
                }
            }
            default -> council.onMessage(from, message);
        }
    }

    /** Brings the next upkeep forward. */
    void stir() {
        isBusy = true;
    }

    @Override
    public Logs logs() {
        return Objects.requireNonNull(stage.logs());
    }

    @Override
    public long blockers() {
        return player.blockers();
    }

    @Override
    public long overdueNs(SeatLog log) {
        boolean isDone = log.revealed() >= setup.rules().length().orElse(Long.MAX_VALUE);
        return isDone || !timing.clock().isRunning() ? -1 : timing.pace().overdueNs(log);
    }

    @Override
    public long graceNs() {
        return timing.needs().graceNs();
    }

    @Override
    public long fenceTick(int seat, long leadNs) {
        long revealed = Objects.requireNonNull(stage.author()).log().revealed();
        long known = Math.max(stage.frontier(seat), logs().timeline(seat).next());
        return Math.max(Math.max(revealed, known), timing.pace().tickAfter(leadNs));
    }

    @Override
    public long acknowledgedBy(int seat) {
        return sender.acknowledgedBy(Objects.requireNonNull(assembly.remotes().inSeat(seat)));
    }

    @Override
    public void onVerdict(Verdict verdict) {
        Logs logs = stage.logs();
        if (logs != null && !enforcer.apply(verdict, logs)) {
            assembly.counters().count(Counters.Path.CONTRADICTION);
            forget();
        }
        tell(verdict);
        for (Verdict.Admission admission : verdict.admissions()) {
            if (homecoming.redeem(admission)) {
                stage.takeStint();
                beginStint(admission.tick());
            }
        }
    }

    @Override
    public void onFork(Verdict verdict) {
        forget();
        tell(verdict);
    }

    /** Returns whether anything calls for another round soon. */
    private boolean upkeep() {
        assembly.listen();
        timing.needs().update(timing.delay().near());
        if (!timing.isTurnBased() || !timing.clock().isRunning()) {
            timing.clock().synchronize();
        }
        if (!isUnderWay()) {
            return true;
        }
        if (!hasStarted && assembly.isActing()) {
            beginStint(0);
        }

        blame.update();
        announcer.update();
        boolean isTroubled = council.poll(!stage.isOver());
        isTroubled |= (blame.lacking() | blame.suspects() | blame.watched()) != 0;
        Logs logs = stage.logs();
        if (logs != null) {
            isTroubled |= tendLogs(logs);
        }
        World<G> world = stage.world();
        logs = stage.logs();
        if (world != null && logs != null) {
            tendWorld(world, logs);
        } else {
            homecoming.fetchState();
        }
        sponsor.poll();
        if (time.since(flushedNs) > Time.SECOND) {
            flushedNs = time.nowNs();
            recording.flush();
        }
        if (ending == null) {
            ending = homecoming.deadEnd();
        }
        return isTroubled || !assembly.isActing() || audit.isDisputing() || finale != null;
    }

    private boolean tendLogs(Logs logs) {
        stage.trim();
        witnesses.poll(logs);
        if (!enforcer.checkTails(logs) || (!stage.isOver() && homecoming.isStuck(logs))) {
            forget();
            return true;
        }
        return forwarder.update(logs, player.blockers() | player.awaited(), blame.watched(), council.holders());
    }

    private void tendWorld(World<G> world, Logs logs) {
        timing.delay().survey(world);
        announcer.setTicket(homecoming.ticket(world, logs));
        slips = !timing.isTurnBased() && areAllStalled(world);

        Audit.Ruling ruling = audit.poll(logs, blame.convicted());
        if (ruling == Audit.Ruling.REPAIR && finale == null) {
            assembly.counters().count(Counters.Path.DESYNC_REPAIR);
            forget();
        } else if (ruling != Audit.Ruling.NOTHING) {
            String message = "the peers are out of sync " + audit.summary();
            ending = withState(Ending.of(Outcome.Kind.OUT_OF_SYNC, message, world.settledTick()), world);
        } else if (finale != null && !audit.isDisputing()) {
            ending = finale.poll() ? finale.ending() : null;
            announcer.setFinished(finale.isFinished());
        }
    }

    /** The clock must run on past the grace, or nobody would ever be overdue. */
    private boolean areAllStalled(World<G> world) {
        MatchClock clock = timing.clock();
        long frontier = world.frontier(assembly.seat());
        if (!player.isStalled() || clock.nowNs() - frontier * clock.tickNs() < graceNs() + 100 * Time.MS) {
            return false;
        }
        for (Remote remote : assembly.remotes().all()) {
            if (Seats.has(assembly.voices(), remote.seat()) && !remote.word().isStalled()) {
                return false;
            }
        }
        return true;
    }

    private void beginStint(long tick) {
        announcer.setTicket(0);
        assembly.listen();
        timing.needs().update(timing.delay().near());
        timing.pace().beginStint(Objects.requireNonNull(stage.world()));
        recording.open();
        if (!hasStarted) {
            hasStarted = true;
            events.add(MatchEvent.Type.STARTED, assembly.seat(), tick, "");
        }
    }

    private void forget() {
        stage.forget();
        player.rest();
        homecoming.reset();
        announcer.setTicket(0);
        announcer.setFinished(false);
        finale = null;
    }

    /** Passes a verdict on to all that follow the history. What happened before this peer came is no news. */
    private void tell(Verdict verdict) {
        player.onNews();
        sender.onVerdict();
        audit.onVerdict(verdict);
        stir();
        if (stage.shown() == null) {
            return;
        }
        for (Verdict.Removal removal : verdict.removals()) {
            String reason = Reasons.text(removal.reason());
            recording.verdict(removal.seat(), removal.tick(), false, reason);
            events.add(MatchEvent.Type.ABSENT, removal.seat(), removal.tick(), reason);
            if (Seats.has(assembly.history().roster().evicted(), removal.seat())) {
                String why = Reasons.isCheat(removal.reason()) ? reason : "removed too often";
                events.add(MatchEvent.Type.EVICTED, removal.seat(), removal.tick(), why);
            }
        }
        for (Verdict.Admission admission : verdict.admissions()) {
            recording.verdict(admission.seat(), admission.tick(), true, "");
            events.add(MatchEvent.Type.PRESENT, admission.seat(), admission.tick(), "");
        }
    }

    private static Ending withState(Ending outcome, World<?> world) {
        Checkpoint last = new Checkpoint();
        last.capture(world);
        return outcome.withState(HexFormat.of().formatHex(last.hash()), new byte[0]);
    }
}
