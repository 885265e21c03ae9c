package dev.lightcone.internal.peer;

import dev.lightcone.Game;
import dev.lightcone.GameFactory;
import dev.lightcone.MatchEvent;
import dev.lightcone.Options;
import dev.lightcone.Outcome;
import dev.lightcone.Profile;
import dev.lightcone.SavedMatch;
import dev.lightcone.SeatStatus.Health;
import dev.lightcone.SeatStatus.Wait;
import dev.lightcone.internal.Environment;
import dev.lightcone.internal.Limits;
import dev.lightcone.internal.codecs.wire.AskEvidenceDecoder;
import dev.lightcone.internal.codecs.wire.AskHashDecoder;
import dev.lightcone.internal.codecs.wire.AskStateDecoder;
import dev.lightcone.internal.codecs.wire.ConditionsDecoder;
import dev.lightcone.internal.codecs.wire.EvidenceDecoder;
import dev.lightcone.internal.codecs.wire.Flag;
import dev.lightcone.internal.codecs.wire.FlowDecoder;
import dev.lightcone.internal.codecs.wire.HelloDecoder;
import dev.lightcone.internal.codecs.wire.LobbyPhase;
import dev.lightcone.internal.codecs.wire.MovedDecoder;
import dev.lightcone.internal.codecs.wire.OpeningDecoder;
import dev.lightcone.internal.codecs.wire.ParityDecoder;
import dev.lightcone.internal.codecs.wire.Purpose;
import dev.lightcone.internal.codecs.wire.RefusalDecoder;
import dev.lightcone.internal.codecs.wire.StartClockEncoder;
import dev.lightcone.internal.codecs.wire.StateDecoder;
import dev.lightcone.internal.codecs.wire.TakeSeatEncoder;
import dev.lightcone.internal.event.Ending;
import dev.lightcone.internal.event.Events;
import dev.lightcone.internal.event.Stats;
import dev.lightcone.internal.feed.FeedReader;
import dev.lightcone.internal.follow.Binder;
import dev.lightcone.internal.follow.Differences;
import dev.lightcone.internal.follow.FeedPlayer;
import dev.lightcone.internal.follow.Moves;
import dev.lightcone.internal.follow.Reports;
import dev.lightcone.internal.lobby.Door;
import dev.lightcone.internal.lobby.Sheet;
import dev.lightcone.internal.log.Controls;
import dev.lightcone.internal.play.LocalState;
import dev.lightcone.internal.recovery.Inquiry;
import dev.lightcone.internal.recovery.Reporter;
import dev.lightcone.internal.recovery.Saver;
import dev.lightcone.internal.remote.Remote;
import dev.lightcone.internal.remote.Remotes;
import dev.lightcone.internal.roster.KickRule;
import dev.lightcone.internal.roster.Roster;
import dev.lightcone.internal.save.ReceiptKey;
import dev.lightcone.internal.setup.SetupCodec;
import dev.lightcone.internal.time.Time;
import dev.lightcone.internal.time.Timings;
import dev.lightcone.internal.wire.Hash;
import dev.lightcone.internal.wire.MalformedException;
import dev.lightcone.internal.wire.Message;
import dev.lightcone.internal.wire.Seats;
import dev.lightcone.internal.wire.Wire;
import dev.lightcone.internal.world.Checkpoint;
import dev.lightcone.internal.world.World;
import java.nio.ByteBuffer;
import java.util.Arrays;
import java.util.List;
import org.agrona.concurrent.UnsafeBuffer;
import org.jspecify.annotations.Nullable;

/** A match that this peer plays before a referee: it follows the feed as a spectator would, and sends moves and reports. */
final class RefereedSession<G extends Game> extends FeedSession<G, Moves> {
    private final Remote referee;
    private final long patienceNs;
    private final FeedPlayer<G> player;
    private final Binder binder;
    private final RefereedPlaying playing;
    private final Reports reports;
    private final Reporter reporter;
    private final Differences differences;
    private final Saver saver;
    private final Duties duties = new Duties();
    private final ConditionsDecoder conditions = new ConditionsDecoder();
    private long awaited;
    private long silent;
    private long slow;
    private short fetched;
    private long gone;
    private long contentNs;
    private long tooSlowNs;
    private @Nullable Ending failure;

    RefereedSession(
            Environment environment,
            Options options,
            Time time,
            Remotes remotes,
            Controls controls,
            Events events,
            Stats stats,
            Sheet sheet,
            GameFactory<G> factory,
            Remote referee,
            Profile profile) {
        super(
                environment,
                options,
                time,
                remotes,
                self -> new Moves(sheet.rules(), time, self, controls),
                events,
                stats,
                sheet,
                factory,
                true);
        this.referee = referee;
        patienceNs = options.patience().toNanos();
        binder = new Binder(
                rules,
                time,
                feed,
                reader,
                follower,
                self,
                pace,
                controls,
                moves,
                renderTimes,
                presentation::onVerdict,
                stats);
        player = newPlayer(true, sheet.phase() == LobbyPhase.LOAD, binder);
        playing = new RefereedPlaying(rules, referee, reader, self, binder, moves, this::isHeldByAPause);
        ReceiptKey receipts = new ReceiptKey(environment.signer(), setup);
        reports = new Reports(rules, referee, roster().hash(), self, checkpoints, receipts);
        reporter = new Reporter(
                self, remotes, checkpoints, setup, factory, environment.storage(), Reporter.folder(options));
        differences = new Differences(self, new Inquiry(time, remotes, checkpoints, reporter), events);
        saver = new Saver(setup, reader::roster, self, checkpoints, receipts);
        follower.follow(referee, null);
        remotes.seat(roster().owners(), notary.key());
        if (sheet.phase() == LobbyPhase.RUNNING) {
            byte[] encoded = SetupCodec.encodeProfile(profile);
            referee.channel()
                    .send(Message.of(Message.start(new TakeSeatEncoder()).putProfile(encoded, 0, encoded.length)));
        } else if (sheet.terms().origin() == null) {
            local.begin();
        }
    }

    /** Returns the outcome if the referee has gone. */
    Ending onLost(String message) {
        return player.lost(message);
    }

    @Override
    FeedPlayer<G> player() {
        return player;
    }

    @Override
    FeedReader.Listener stateListener() {
        return duties;
    }

    @Override
    LocalState.Listener worldListener() {
        return duties;
    }

    @Override
    void upkeep(long slowNs) {
        tooSlowNs = slowNs;
        if (differences.poll(reader) && feed.finish() == null) {
            player.startOver();
        }
        if (local.world() != null) {
            checkpointIfAsked(local.world());
        }
        contentNs = expectsTicks() ? contentNs : time.nowNs();
        if (failure != null) {
            return;
        }
        if (follower.fault() != null) {
            failure = player.lost("the referee sent " + follower.fault());
        } else if (slowNs > Math.max(patienceNs, 2 * Timings.TOO_SLOW_NS)) {
            failure = player.lost(
                    "this machine steps the game too slowly to keep up; lower the tick rate, or use a faster one");
        } else if (Math.min(time.since(contentNs), follower.stagnantNs()) > patienceNs + Timings.REPORT_PATIENCE_NS) {
            failure = player.lost(
                    "the referee answers, but its ticks have stopped coming; join again, or go on from a save");
        } else if (isUnderWay()
                && !follower.canGoOn()
                && follower.stagnantNs()
                        > 2 * patienceNs + rules.checkpointInterval().toNanos()) {
            failure = player.lost("the referee has got no state that most players vouch for; join again later");
        }
    }

    @Override
    public Playing playing() {
        return playing;
    }

    @Override
    public void offer(byte[] savedState) {
        if (sheet.phase() == LobbyPhase.LOAD && local.shown() == null) {
            local.begin(Checkpoint.of(roster().firstTick(), savedState.clone()));
        }
    }

    @Override
    public boolean isUnderWay() {
        return (feed.hasBegun() && local.shown() != null) || sheet.phase() == LobbyPhase.RUNNING;
    }

    @Override
    public boolean isLoaded() {
        return player.isStepping() && follower.isMeasured();
    }

    @Override
    public void start() {
        if (referee.channel().isIdle()) {
            referee.channel()
                    .send(Message.of(Message.start(new StartClockEncoder())
                            .match(roster().hash().tag())));
        }
    }

    @Override
    public int play() {
        if (sheet.phase() == LobbyPhase.LOAD && local.shown() == null) {
            return 0; // The host has yet to send the saved state.
        }
        int work = player.play();
        int bound = binder.poll(player.isStepping() && !local.isOver());
        return work
                + bound
                + follower.poll(
                        player.canStart(),
                        player.isInStep() && self.hasCaughtUp(),
                        local.settledTick(),
                        local.isOver(),
                        moves.tape(),
                        bound > 0);
    }

    @Override
    public int predict() {
        World<G> world = local.world();
        if (world != null && player.isStepping() && pace.isRunning()) {
            return presentation.predict(world, pace.dueTick(), player.isWaiting());
        }
        presentation.stop();
        return 0;
    }

    @Override
    public @Nullable Ending ending() {
        Ending ending = failure != null || differences.isInquiring() ? failure : player.ending();
        return ending != null && ending.kind() == Outcome.Kind.OUT_OF_SYNC
                ? player.outOfSync(ending.message() + differences.summary())
                : ending;
    }

    @Override
    public boolean onPacket(Remote from, int templateId, UnsafeBuffer packet) {
        if (from != referee) {
            return false;
        }
        switch (templateId) {
            case FlowDecoder.TEMPLATE_ID, ParityDecoder.TEMPLATE_ID -> follower.onFeed(packet);
            case ConditionsDecoder.TEMPLATE_ID -> {
                awaited = Wire.frame(packet, conditions).awaited();
                silent = conditions.silent();
                slow = conditions.slow();
                if (fetched != conditions.fetched()) {
                    fetched = conditions.fetched();
                    follower.onSourcesProgress();
                }
                playing.setPauseLeft(conditions.pauseMillis());
            }
            case RefusalDecoder.TEMPLATE_ID -> {
                String reason = Wire.text(Wire.frame(packet, new RefusalDecoder())::wrapReason);
                failure = failure != null
                        ? failure
                        : player.cutShort(self.hasCaughtUp() ? Outcome.Kind.EVICTED : Outcome.Kind.REFUSED, reason);
            }
            default -> {
                return false;
            }
        }
        return true;
    }

    @Override
    public void onMessage(Remote from, Message message) {
        switch (message.templateId()) {
            case AskEvidenceDecoder.TEMPLATE_ID -> {
                reporter.onAskEvidence(from, message, local.world());
                shareTheRefereesRate();
            }
            case EvidenceDecoder.TEMPLATE_ID -> reporter.onEvidence(from, message);
            default -> {
                if (from == referee) {
                    onRefereesMessage(message);
                }
            }
        }
    }

    /** A guest that has yet to hear of the start still greets its host, through the referee. */
    @Override
    public void onHello(Remote from, HelloDecoder hello, Door door) {
        if (from.seat() < 0 && hello.purpose() == Purpose.PLAY) {
            door.refuse(from, "the match has a referee; join its room there, or by an invitation");
        }
    }

    @Override
    public void onGoodbye(Remote from, boolean hasFinished) {
        gone |= from.seat() < 0 || hasFinished || !local.isOver() ? 0 : Seats.of(from.seat());
    }

    @Override
    public List<Remote> listeners() {
        return List.of(referee);
    }

    @Override
    public int speaker(Remote from, int claimedSeat) {
        return from == referee && claimedSeat < rules.seats() ? claimedSeat : -1;
    }

    @Override
    public long gone() {
        return gone;
    }

    @Override
    public @Nullable SavedMatch save() {
        return saver.save(local.world());
    }

    @Override
    public Ending close(Ending outcome) {
        saver.onEnd(outcome);
        return super.close(outcome);
    }

    @Override
    public Wait waitingFor(int seat) {
        if (seat == self.seat() || !Seats.has(roster().present(), seat)) {
            return Wait.NOTHING;
        }
        return Seats.has(awaited, seat) ? Wait.COMMITMENT : binder.isStalled() ? Wait.REVEAL : Wait.NOTHING;
    }

    @Override
    public Health health(int seat) {
        if (seat == self.seat()) {
            return tooSlowNs > Time.SECOND
                    ? Health.SLOW_CPU
                    : referee.meter().isSlow() ? Health.SLOW_LINK : Health.GOOD;
        }
        if (link(seat) != null && (Seats.has(silent, seat) || referee.quietNs() > Timings.SHOWN_SILENCE_NS)) {
            return Health.SILENT;
        }
        return Seats.has(slow, seat) ? Health.SLOW_LINK : Health.GOOD;
    }

    @Override
    public int inputDelay(int seat) {
        return seat == self.seat() ? pace.delayTicks() : 0;
    }

    /** After the last tick, the end is expected in their place. */
    private boolean expectsTicks() {
        boolean waitsForPlayers = feed.isHeld() || (rules.thinkTime().isPresent() && !local.isOver());
        return player.isStepping() && feed.hasBegun() && feed.finish() == null && reader.isAtEnd() && !waitsForPlayers;
    }

    /** Evidence goes through the referee, which drops what exceeds its rate. A third of that is left for headers and jitter. */
    private void shareTheRefereesRate() {
        List<Remote> receivers = Arrays.stream(remotes.all())
                .filter(it -> it != referee && !it.channel().isBulkIdle())
                .toList();
        receivers.forEach(it -> it.channel().limitBulk(2L * Limits.CARRIED_BYTES_PER_SECOND / 3 / receivers.size()));
    }

    private void checkpointIfAsked(World<?> world) {
        if (reports.isAskedFor(world.settledTick(), feed)) {
            local.checkpoint(world);
        }
    }

    private void onRefereesMessage(Message message) {
        switch (message.templateId()) {
            case OpeningDecoder.TEMPLATE_ID -> follower.onOpening(message);
            case StateDecoder.TEMPLATE_ID -> follower.onState(message);
            case AskHashDecoder.TEMPLATE_ID -> reports.onAskHash(message);
            case AskStateDecoder.TEMPLATE_ID -> reports.onAskState(message);
            case MovedDecoder.TEMPLATE_ID -> {
                MovedDecoder moved = message.read(new MovedDecoder());
                boolean bans = moved.bans() == Flag.YES;
                MalformedException.unless(moved.seat() < rules.seats(), "a seat");
                events.add(
                        MatchEvent.Type.MOTION,
                        bans ? MatchEvent.Reason.KICKED : MatchEvent.Reason.NONE,
                        moved.seat(),
                        local.tick(),
                        KickRule.describe(moved.mover(), moved.seat(), bans, moved.lacking()));
            }
            default -> throw new MalformedException("an unknown message");
        }
    }

    private final class Duties implements FeedReader.Listener, LocalState.Listener {
        @Override
        public void onRoster(Roster before) {
            remotes.seat(roster().owners(), notary.key());
        }

        @Override
        public void onAgreed(long tick, Hash hash, long[] receipts) {
            long hashStart = ByteBuffer.wrap(hash.bytes()).getLong();
            for (int seat = 0; seat < receipts.length; seat++) {
                saver.onReceipt(seat, hashStart, receipts[seat]);
            }
        }

        @Override
        public void onDiffers(long tick, long seats, int witness) {
            differences.onDiffers(tick, seats, witness, local.world());
        }

        @Override
        public void onWorld(World<?> world) {
            remotes.seat(roster().owners(), notary.key());
        }

        @Override
        public void onSettled(World<?> world) {
            checkpointIfAsked(world);
        }

        @Override
        public void onCheckpoint(World<?> world) {
            reports.onCheckpoint(world);
        }
    }
}
