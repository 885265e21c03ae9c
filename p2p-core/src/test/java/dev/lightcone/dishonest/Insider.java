package dev.lightcone.dishonest;

import dev.lightcone.internal.codecs.wire.FragmentDecoder;
import dev.lightcone.internal.log.Logs;
import dev.lightcone.internal.peer.Peer;
import dev.lightcone.internal.remote.Remote;
import dev.lightcone.internal.roster.History;
import dev.lightcone.internal.roster.Roster;
import dev.lightcone.internal.roster.Verdict;
import dev.lightcone.internal.simulation.Dice;
import dev.lightcone.internal.simulation.FrameCursor;
import dev.lightcone.internal.time.Time;
import dev.lightcone.internal.verdict.VoteCodec;
import dev.lightcone.internal.vote.Statement;
import dev.lightcone.internal.vote.Votes;
import dev.lightcone.internal.wire.Message;
import dev.lightcone.internal.wire.Notary;
import dev.lightcone.internal.wire.Wire;
import dev.lightcone.samples.misbehave.Accomplice;
import dev.lightcone.samples.misbehave.Draft;
import dev.lightcone.samples.misbehave.Trick;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Stream;

/** A member that says what it likes to each peer, with its own key and its own view of the match, and no more. */
final class Insider implements Trick {
    private record Delayed(long dueNs, Runnable action) {}

    final Dice dice;

    private final List<Lie> lies;
    private final int longestRestMs;
    private final List<Delayed> delayed = new ArrayList<>();
    private Accomplice accomplice;
    private ChannelTap tap;
    private long nextLieNs;

    Insider(Dice dice, List<Lie> lies) {
        this.dice = dice;
        this.lies = lies;
        longestRestMs = dice.oneOf(50, 400, 400, 2000);
    }

    int seat() {
        return accomplice.seat();
    }

    long tick() {
        return accomplice.match().tick();
    }

    long nowNs() {
        return accomplice.nowNs();
    }

    History history() {
        return Peer.history(accomplice.match());
    }

    Roster roster() {
        return history().roster();
    }

    Logs logs() {
        return Peer.logs(accomplice.match());
    }

    Notary notary() {
        return new Notary(accomplice.keys(), history().rosterAt(0).hash());
    }

    List<Remote> peers() {
        return Stream.of(tap.remotes().all())
                .filter(remote -> remote.seat() >= 0)
                .toList();
    }

    /** Returns everyone, one peer, or each by the toss of a coin. */
    List<Remote> somePeers() {
        return switch (dice.between(0, 2)) {
            case 0 -> peers();
            case 1 -> List.of(dice.oneOf(peers()));
            default -> peers().stream().filter(peer -> dice.chance(0.5)).toList();
        };
    }

    void send(Remote to, Message message) {
        tap.send(to, message);
    }

    void send(List<Remote> to, Message message) {
        to.forEach(peer -> send(peer, message));
    }

    void after(Duration delay, Runnable action) {
        delayed.add(new Delayed(nowNs() + delay.toNanos(), action));
    }

    /** Returns its own vote, duly signed. */
    Votes<Verdict> vote(Roster parent, Statement.Kind kind, int round, Verdict verdict) {
        Statement<Verdict> statement = new Statement<>(kind, round, kind == Statement.Kind.SKIP ? null : verdict);
        return new Votes<>(
                statement, Map.of(seat(), VoteCodec.signatures(notary(), parent).sign(statement)));
    }

    void cast(List<Remote> to, Statement.Kind kind, int round, Verdict verdict) {
        send(to, VoteCodec.write(roster().hash(), vote(roster(), kind, round, verdict)));
    }

    @Override
    public void onSend(Accomplice accomplice, int link, Draft packet) {
        if (isAtWork()) {
            onLink(link).ifPresent(to -> lies.forEach(lie -> lie.onSend(this, to, packet)));
        }
    }

    @Override
    public void onReceive(Accomplice accomplice, int link, Draft packet) {
        FrameCursor frame = packet.frames();
        if (isAtWork() && packet.bytes().getByte(0) == FragmentDecoder.TEMPLATE_ID && frame.next()) {
            FragmentDecoder fragment = frame.read(new FragmentDecoder());
            Message message = Message.of(fragment.templateId(), Wire.bytes(fragment::wrapBytes));
            if (message.length() == fragment.messageLength()) {
                onLink(link).ifPresent(from -> lies.forEach(lie -> lie.onHeard(this, from, message)));
            }
        }
    }

    @Override
    public void afterPoll(Accomplice polled) {
        if (accomplice == null) {
            accomplice = polled;
            tap = new ChannelTap(polled.match(), this::intercept);
            nextLieNs = nowNs();
        }
        tap.renew();
        if (!isAtWork()) {
            return;
        }
        List<Delayed> due = delayed.stream().filter(it -> it.dueNs <= nowNs()).toList();
        delayed.removeIf(it -> it.dueNs <= nowNs());
        due.forEach(it -> it.action.run());
        if (nowNs() >= nextLieNs && !lies.isEmpty()) {
            nextLieNs = nowNs() + dice.below(longestRestMs * Time.MS);
            dice.oneOf(lies).tell(this);
        }
    }

    private void intercept(Remote to, Message message) {
        if (!isAtWork() || lies.stream().allMatch(lie -> lie.lets(this, to, message))) {
            send(to, message);
        }
    }

    private boolean isAtWork() {
        return accomplice != null && accomplice.isTimeToCheat() && history() != null && seat() >= 0;
    }

    private Optional<Remote> onLink(int link) {
        return peers().stream().filter(peer -> peer.link() == link).findAny();
    }
}
