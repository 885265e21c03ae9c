package dev.lightcone.dishonest;

import static java.time.Duration.ofMillis;

import dev.lightcone.internal.codecs.wire.AskHistoryDecoder;
import dev.lightcone.internal.codecs.wire.DecidedDecoder;
import dev.lightcone.internal.codecs.wire.Flag;
import dev.lightcone.internal.codecs.wire.StanceDecoder;
import dev.lightcone.internal.codecs.wire.StanceEncoder;
import dev.lightcone.internal.codecs.wire.StatusEncoder;
import dev.lightcone.internal.remote.Remote;
import dev.lightcone.internal.roster.Decision;
import dev.lightcone.internal.roster.Roster;
import dev.lightcone.internal.roster.Verdict;
import dev.lightcone.internal.time.Timings;
import dev.lightcone.internal.verdict.VoteCodec;
import dev.lightcone.internal.vote.Statement;
import dev.lightcone.internal.wire.Message;
import dev.lightcone.internal.wire.Seats;
import dev.lightcone.internal.wire.Wire;
import dev.lightcone.samples.misbehave.Draft;
import java.time.Duration;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/** Pretends to some peers that it plays on a history of its own: in its status, its answers and its stance. */
final class RivalHistory implements Lie {
    private final Map<Integer, List<Decision>> shownBySeat = new HashMap<>();
    private final boolean invents;
    private long untilNs;
    private long nextStanceNs = Long.MIN_VALUE;

    /** Unless it invents histories, it shows only those that it is given. */
    RivalHistory(boolean invents) {
        this.invents = invents;
    }

    void show(Insider me, List<Remote> peers, List<Decision> run, Duration duration) {
        untilNs = me.nowNs() + duration.toNanos();
        peers.forEach(peer -> shownBySeat.put(peer.seat(), run));
        me.send(peers, VoteCodec.decided(tip(run), run));
    }

    @Override
    public void tell(Insider me) {
        if (invents && (shownBySeat.isEmpty() || me.dice.chance(0.1))) {
            List<Decision> run = invent(me, me.dice.chance(0.5) ? me.roster() : Inventions.ancestor(me));
            Duration duration = ofMillis(me.dice.oneOf(100, 1000, 3000, 15_000));
            me.after(ofMillis(me.dice.oneOf(0, 0, 0, 2000, 17_000)), () -> show(me, me.somePeers(), run, duration));
        }
    }

    @Override
    public void onSend(Insider me, Remote to, Draft packet) {
        if (me.nowNs() > untilNs) {
            shownBySeat.clear();
        }
        List<Decision> run = shownBySeat.get(to.seat());
        if (run != null && packet.hasStatus()) {
            StatusEncoder status = new StatusEncoder().wrap(packet.bytes(), Wire.TAG_LENGTH);
            status.tip(tip(run)).flags().acting(true);
            if (me.nowNs() >= nextStanceNs) {
                nextStanceNs = me.nowNs() + Timings.ANSWER_SLACK_NS;
                me.after(Duration.ZERO, () -> me.peers().forEach(peer -> insist(me, peer)));
            }
        }
    }

    @Override
    public void onHeard(Insider me, Remote from, Message message) {
        List<Decision> run = shownBySeat.get(from.seat());
        if (run != null && message.templateId() == AskHistoryDecoder.TEMPLATE_ID) {
            me.send(from, VoteCodec.decided(tip(run), run));
        }
    }

    @Override
    public boolean lets(Insider me, Remote to, Message message) {
        return !shownBySeat.containsKey(to.seat())
                || (message.templateId() != DecidedDecoder.TEMPLATE_ID
                        && message.templateId() != StanceDecoder.TEMPLATE_ID);
    }

    private void insist(Insider me, Remote peer) {
        List<Decision> run = shownBySeat.get(peer.seat());
        if (run != null) {
            Verdict own = run.get(0).verdict();
            int rival = own.number() <= me.history().length()
                    ? me.history().rosterAt(own.number()).hash().tag()
                    : peer.status().tip();
            StanceEncoder stance =
                    Message.start(new StanceEncoder()).own(own.hash().tag()).rival(rival);
            me.send(peer, Message.of(stance.concedes(Flag.NO).insists(Flag.YES).sleptMillis(0)));
        }
    }

    /** A secession; and if that leaves the insider alone, and so a quorum, whatever it then decides. */
    private static List<Decision> invent(Insider me, Roster parent) {
        Verdict secession = Verdict.secession(parent, Inventions.removals(me, parent));
        List<Decision> run = new ArrayList<>(List.of(VoteCodec.secede(me.notary(), me.seat(), secession)));
        if ((parent.present() & ~secession.removed()) == Seats.of(me.seat()) && me.dice.chance(0.5)) {
            Roster alone = parent.after(secession);
            run.add(VoteCodec.decision(me.vote(alone, Statement.Kind.CONFIRM, 0, Inventions.proposal(me, alone))));
        }
        return run;
    }

    private static int tip(List<Decision> run) {
        return run.get(run.size() - 1).verdict().hash().tag();
    }
}
