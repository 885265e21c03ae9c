package dev.lightcone.dishonest;

import static dev.lightcone.MatchEvent.Type.ABSENT;
import static dev.lightcone.MatchEvent.Type.CHEAT;
import static dev.lightcone.MatchEvent.Type.EVICTED;
import static dev.lightcone.MatchEvent.Type.PAUSED;
import static dev.lightcone.MatchEvent.Type.PRESENT;
import static dev.lightcone.MatchEvent.Type.WARNING;
import static java.time.Duration.ofMillis;
import static java.time.Duration.ofSeconds;
import static org.assertj.core.api.Assertions.assertThat;

import com.sun.management.ThreadMXBean;
import dev.lightcone.Match;
import dev.lightcone.MatchEvent;
import dev.lightcone.Rules;
import dev.lightcone.SeatStatus;
import dev.lightcone.internal.codecs.wire.AskStintDecoder;
import dev.lightcone.internal.codecs.wire.BriefingDecoder;
import dev.lightcone.internal.codecs.wire.ChatEncoder;
import dev.lightcone.internal.codecs.wire.FencesDecoder;
import dev.lightcone.internal.codecs.wire.Reason;
import dev.lightcone.internal.peer.Peer;
import dev.lightcone.internal.remote.Remote;
import dev.lightcone.internal.roster.Decision;
import dev.lightcone.internal.roster.Roster;
import dev.lightcone.internal.roster.Verdict;
import dev.lightcone.internal.simulation.Dice;
import dev.lightcone.internal.simulation.Node;
import dev.lightcone.internal.simulation.oracle.ProbeGame;
import dev.lightcone.internal.simulation.oracle.Terrain;
import dev.lightcone.internal.verdict.VoteCodec;
import dev.lightcone.internal.vote.Statement;
import dev.lightcone.internal.wire.Message;
import dev.lightcone.internal.wire.Seats;
import java.lang.management.ManagementFactory;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.EnumSource;
import org.junit.jupiter.params.provider.ValueSource;

/** One member lies in the vote, with its own valid signatures. */
class DishonestVoterTest {
    private static final Duration FOR_GOOD = Duration.ofHours(1);

    enum Proof {
        SECESSION,
        OWN_VOTE,
        FORGED_VOTES
    }

    private final RivalHistory rival = new RivalHistory(false);
    private Insider me;
    private Den den;

    @ParameterizedTest
    @CsvSource({
        "3, LATE_REVEAL, SECESSION", "3, TWO_STORIES, SECESSION", "4, LATE_REVEAL, SECESSION",
                "4, TWO_STORIES, SECESSION",
        "3, TWO_STORIES, OWN_VOTE", "4, LATE_REVEAL, OWN_VOTE", "3, LATE_REVEAL, FORGED_VOTES",
                "4, TWO_STORIES, FORGED_VOTES"
    })
    void aMembersLoneVerdictRemovesOrEvictsNobody(int seats, Reason reason, Proof proof) {
        begin(Den.RULES.withSeats(seats), 0, rival);
        Verdict proposal = Verdict.proposal(me.roster(), allOthers(reason, 0), List.of(), List.of());
        for (int round = 0; round < seats; round++) {
            me.send(me.peers(), VoteCodec.proposal(round, proposal));
        }
        me.cast(me.peers(), Statement.Kind.APPROVE, 0, proposal);

        show(
                switch (proof) {
                    case SECESSION -> secession(reason, 0);
                    case OWN_VOTE -> alone(me.roster(), proposal);
                    case FORGED_VOTES -> FalseProposals.inEveryName(me, proposal);
                },
                ofSeconds(5));

        assertThatTheHonestLoseNothing();
    }

    @ParameterizedTest
    @ValueSource(ints = {3, 4})
    void aRivalDecisionShownSeventeenSecondsLateWipesNothing(int seats) {
        begin(Den.RULES.withSeats(seats).withLength(1800), 0, rival);
        Decision secession = secession(Reason.LATE_REVEAL, 0);
        Decision voted = FalseProposals.inEveryName(
                me, Verdict.proposal(me.roster(), allOthers(Reason.LATE_REVEAL, 0), List.of(), List.of()));
        me.cast(me.peers(), Statement.Kind.SKIP, 0, null);
        me.cast(me.peers(), Statement.Kind.SKIP, 1, null);
        den.network.run(ofSeconds(17));
        assertThat(Peer.history(den.peers.get(1).match()).length()).isPositive();

        show(voted, ofMillis(500));
        show(secession, ofSeconds(5));

        assertThatTheHonestLoseNothing();
    }

    @Test
    void inflatedRoundsMakeNoPollThrow() {
        begin(Den.RULES.withSeats(4), 0);
        Verdict nothing = Verdict.proposal(me.roster(), List.of(), List.of(), List.of());
        for (int round : new int[] {1000, Inventions.HIGHEST_ROUND, Integer.MAX_VALUE, Integer.MIN_VALUE, -1}) {
            me.send(me.peers(), VoteCodec.proposal(round, nothing));
            me.cast(me.peers(), Statement.Kind.APPROVE, round, nothing);
            me.cast(me.peers(), Statement.Kind.SKIP, round, null);
        }
        den.network.run(ofSeconds(1));
        den.assertNoHonestSeatWasAbsent();

        // The vote must still work.
        den.peers.get(3).restart(den.peers.get(1));

        den.finishWithTheHonestInAgreement();
        assertThat(Den.events(den.peers.get(1), PRESENT)).anyMatch(event -> event.seat() == 3);
    }

    @Test
    void aPeerThatALiarAdmitsAtATickThatNeverComesStaysAbsent() {
        List<Decision> admissions = new ArrayList<>();
        Lie farAdmission = new Lie() {
            @Override
            public void onHeard(Insider me, Remote from, Message message) {
                if (message.templateId() == AskStintDecoder.TEMPLATE_ID && admissions.isEmpty()) {
                    long ticket = message.read(new AskStintDecoder()).ticket();
                    admissions.add(alone(me.roster(), admission(me.roster(), from.seat(), ticket)));
                    rival.show(me, me.peers(), admissions, FOR_GOOD);
                }
            }
        };
        begin(Den.RULES.withSeats(2).withLength(6000), 0, rival, farAdmission);

        den.peers.get(1).freeze(ofSeconds(3));
        den.await(() -> !admissions.isEmpty());
        den.network.run(ofSeconds(2));

        Match<?> admitted = den.peers.get(1).match();
        assertThat(Peer.history(admitted).holds(admissions.get(0).verdict())).isTrue();
        assertThat(admitted.status(1).presence()).isNotEqualTo(SeatStatus.Presence.PRESENT);
        assertThat(Peer.logs(admitted).author()).isNull();
    }

    @ParameterizedTest
    @ValueSource(ints = {3, 4})
    void anAdmissionAtAFarTickCostsNoMemoryEvenBetweenTwoSurvivors(int seats) {
        Lie farFences = new Lie() {
            @Override
            public void onHeard(Insider me, Remote from, Message message) {
                if (message.templateId() == AskStintDecoder.TEMPLATE_ID) {
                    long ticket = message.read(new AskStintDecoder()).ticket();
                    Verdict far = admission(me.roster(), from.seat(), ticket);
                    me.send(me.peers(), FalseFences.fence(me, message, Inventions.FAR_TICK));
                    IntStream.range(0, seats).forEach(round -> me.send(me.peers(), VoteCodec.proposal(round, far)));
                }
            }

            @Override
            public boolean lets(Insider me, Remote to, Message message) {
                return message.templateId() != FencesDecoder.TEMPLATE_ID;
            }
        };
        begin(Den.RULES.withSeats(seats).withLength(6000), 0, rival, farFences);
        den.peers.get(2).crash();
        den.await(() -> Seats.has(me.roster().absent(), 2));
        ThreadMXBean thread = (ThreadMXBean) ManagementFactory.getThreadMXBean();
        long allocated = thread.getCurrentThreadAllocatedBytes();

        // Alone, it is a quorum.
        Decision secession = secession(Reason.LATE_REVEAL, 0);
        Roster seceded = me.roster().after(secession.verdict());
        Decision admission = alone(seceded, admission(seceded, 2, 0));
        rival.show(me, me.peers(), List.of(secession, admission), ofSeconds(3));
        den.network.run(ofSeconds(3));
        assertThat(Peer.history(den.peers.get(1).match()).holds(admission.verdict()))
                .isEqualTo(seats == 3);
        den.peers.get(2).restart(den.peers.get(1));
        den.network.run(ofSeconds(10));

        assertThat(thread.getCurrentThreadAllocatedBytes() - allocated).isLessThan(100 << 20);
        den.assertNoHonestPeerRanIntoABug();
    }

    @ParameterizedTest
    @ValueSource(ints = {3, 4, 5})
    void twoContradictingVotesAreNamedAndEvicted(int seats) {
        begin(Den.RULES.withSeats(seats), 0);
        List<Remote> witness = List.of(me.peers().get(0));
        me.cast(witness, Statement.Kind.SKIP, 0, null);
        me.cast(witness, Statement.Kind.CONFIRM, 0, Verdict.proposal(me.roster(), List.of(), List.of(), List.of()));

        assertThatTheHonestLoseNothing();
        for (Node<ProbeGame> peer : den.honest()) {
            assertThat(Den.events(peer, CHEAT))
                    .extracting(MatchEvent::reason)
                    .containsExactly(MatchEvent.Reason.TWO_VOTES);
            assertThat(Den.events(peer, EVICTED))
                    .extracting(MatchEvent::reason)
                    .containsExactly(MatchEvent.Reason.TWO_VOTES);
        }
    }

    @ParameterizedTest
    @ValueSource(ints = {3, 4})
    void aWithheldFenceIsLatenessAndTheJoinerGetsIn(int seats) {
        begin(Den.RULES.withSeats(seats), 0, new Lie() {
            @Override
            public boolean lets(Insider me, Remote to, Message message) {
                return message.templateId() != FencesDecoder.TEMPLATE_ID;
            }
        });

        den.peers.get(2).restart(den.peers.get(1));

        den.finishWithTheHonestInAgreement();
        assertThat(Den.events(den.peers.get(1), ABSENT))
                .filteredOn(event -> event.seat() == 0)
                .first()
                .extracting(MatchEvent::reason)
                .isEqualTo(MatchEvent.Reason.LATE_FENCE);
        assertThat(Den.events(den.peers.get(1), PRESENT)).anyMatch(event -> event.seat() == 2);
    }

    @ParameterizedTest
    @ValueSource(ints = {3, 4})
    void aSponsorsInventedActionsAreNeverStepped(int seats) {
        begin(Den.RULES.withSeats(seats), 0, new Lie() {
            @Override
            public boolean lets(Insider me, Remote to, Message message) {
                boolean isBriefing = message.templateId() == BriefingDecoder.TEMPLATE_ID;
                if (isBriefing) {
                    me.send(to, FalseBriefings.withInventedActions(message));
                }
                return !isBriefing;
            }
        });
        Node<ProbeGame> victim = den.peers.get(2);
        // So that the liar is the first sponsor at hand.
        den.honest().stream()
                .filter(peer -> peer != victim)
                .forEach(peer -> den.network.setConditions(peer, victim, Den.LINK.withDelay(ofMillis(100))));

        victim.restart(den.peers.get(0));

        den.finishWithTheHonestInAgreement();
        assertThat(Den.events(victim, WARNING))
                .anyMatch(event -> event.seat() == 0 && event.text().contains("vouch"));
        assertThat(IntStream.range(1, seats)).noneMatch(den.ledger::hasRivals);
        assertThat(victim.match().stats().restores()).isOne();
    }

    @Test
    void aForgedPauseInAnothersNameIsRefusedAndUsesNoneOfItsBudget() {
        begin(Den.RULES.withSeats(3).withPauseLimit(ofSeconds(2)), 0);
        me.send(me.peers(), Forgeries.pause(me, 1, me.tick() + 10, 2000, 2000));
        den.network.run(ofSeconds(1));
        for (Node<ProbeGame> peer : den.honest()) {
            assertThat(Den.events(peer, PAUSED)).isEmpty();
            assertThat(peer.match().stats().rejectedPackets()).isOne();
        }

        assertThat(den.peers.get(1).match().pause(ofSeconds(2))).isTrue();
        den.network.run(ofSeconds(2));

        assertThat(den.honest()).allMatch(peer -> peer.match().isPaused());
        assertThatTheHonestLoseNothing();
    }

    @ParameterizedTest
    @ValueSource(ints = {0, 1})
    void aBackdatedSecessionBetweenTwoSeatsIsRefusedAndNamed(int cheater) {
        begin(Den.RULES.withSeats(2), cheater, rival);

        show(secession(Reason.LATE_REVEAL, 3000), FOR_GOOD);

        assertThatTheHonestLoseNothing();
        assertThat(Den.events(den.honest().get(0), CHEAT))
                .extracting(MatchEvent::reason)
                .containsExactly(MatchEvent.Reason.FALSE_SECESSION);
    }

    @ParameterizedTest
    @EnumSource(names = {"LEFT", "RETIRED"})
    void aSecessionThatSaysItsVictimHadGoneIsContestedAllTheSame(Reason reason) {
        begin(Den.RULES.withSeats(2), 0, rival);
        Node<ProbeGame> victim = den.peers.get(1);

        show(secession(reason, 0), FOR_GOOD);
        assertThat(Den.events(victim, ABSENT)).extracting(MatchEvent::seat).containsExactly(1);
        victim.match().close();

        assertThat(victim.match().outcome().orElseThrow().isContested()).isTrue();
    }

    @Test
    void aFloodOfChatIsCutOffByItsHearers() {
        begin(Den.RULES.withSeats(2), 1);

        Message line =
                Message.of(Message.start(new ChatEncoder()).seat((short) 1).line("spam"));
        IntStream.range(0, 100).forEach(i -> me.send(me.peers(), line));
        den.network.run(ofMillis(900));

        assertThat(Den.events(den.peers.get(0), MatchEvent.Type.CHAT)).hasSize(20);
        assertThatTheHonestLoseNothing();
    }

    private void begin(Rules rules, int cheater, Lie... lies) {
        me = new Insider(new Dice(1), List.of(lies));
        den = new Den(rules, Terrain.PLAIN, cheater, Den.playing(me));
        den.await(() -> den.peers.get(cheater).match().tick() > 150);
    }

    /** Shows the decision to all as the insider's history, and lets a second pass. */
    private void show(Decision decision, Duration duration) {
        rival.show(me, me.peers(), List.of(decision), duration);
        den.network.run(ofSeconds(1));
    }

    private List<Verdict.Removal> allOthers(Reason reason, int backBytes) {
        return Seats.list(me.roster().present() & ~Seats.of(me.seat())).stream()
                .map(seat -> Inventions.cut(me.logs().openLog(seat), reason, backBytes))
                .toList();
    }

    private Decision secession(Reason reason, int backBytes) {
        return VoteCodec.secede(me.notary(), me.seat(), Verdict.secession(me.roster(), allOthers(reason, backBytes)));
    }

    private Decision alone(Roster parent, Verdict verdict) {
        return VoteCodec.decision(me.vote(parent, Statement.Kind.CONFIRM, 0, verdict));
    }

    private static Verdict admission(Roster parent, int seat, long ticket) {
        return Verdict.proposal(
                parent, List.of(), List.of(new Verdict.Admission(seat, Inventions.FAR_TICK, ticket, false)), List.of());
    }

    private void assertThatTheHonestLoseNothing() {
        den.finishWithTheHonestInAgreement();
        den.assertNoHonestSeatWasAbsent();
        assertThat(den.honest()).allMatch(peer -> peer.match().stats().restores() == 0);
    }
}
