package dev.lightcone.internal.simulation.faults;

import dev.lightcone.internal.codecs.wire.AttendanceDecoder;
import dev.lightcone.internal.codecs.wire.FlowDecoder;
import dev.lightcone.internal.codecs.wire.FragmentDecoder;
import dev.lightcone.internal.codecs.wire.ParityDecoder;
import dev.lightcone.internal.codecs.wire.ReceiptDecoder;
import dev.lightcone.internal.codecs.wire.SourcesDecoder;
import dev.lightcone.internal.link.PeerKey;
import dev.lightcone.internal.simulation.Cluster;
import dev.lightcone.internal.simulation.Wiretap;
import dev.lightcone.internal.wire.Message;
import dev.lightcone.internal.wire.Wire;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import org.agrona.DirectBuffer;
import org.agrona.concurrent.UnsafeBuffer;
import org.jspecify.annotations.Nullable;

/** Overhears who feeds whom, and keeps the spectators' packets from a tap that knows only the players'. */
final class FeedTap implements Wiretap {
    private static final int MOST_FED_BY_A_PEER = 4;
    private static final int MOST_FED_BY_A_REFEREE = 16;

    private final Cluster cluster;
    private final Wiretap players;
    private final Trace trace;
    private final Map<Integer, Machine> machines = new HashMap<>();
    private final Map<PeerKey, Machine> byKey = new HashMap<>();
    private final UnsafeBuffer view = new UnsafeBuffer(0, 0);
    private final FlowDecoder flow = new FlowDecoder();
    private final ReceiptDecoder receipt = new ReceiptDecoder();
    private final FragmentDecoder fragment = new FragmentDecoder();

    /** Those whom one machine has fed in one poll. A seal goes to all of its spectators at once. */
    private final Set<Spectator> fed = new HashSet<>();

    private int feeder = -1;
    private long feederNs;
    private @Nullable AssertionError failure;

    FeedTap(Cluster cluster, List<Machine> all, Wiretap players, Trace trace) {
        this.cluster = cluster;
        this.players = players;
        this.trace = trace;
        for (Machine machine : all) {
            machines.put(machine.address(), machine);
            byKey.put(cluster.fabric().signer(machine.address()).key(), machine);
        }
    }

    /** Throws what was found inside a poll. */
    void check() {
        if (failure != null) {
            throw failure;
        }
    }

    @Override
    public void onSent(int from, int to, DirectBuffer packet, int length) {
        if (isThePlayers(from, to, packet)) {
            players.onSent(from, to, packet, length);
        } else if (machines.get(to) instanceof Spectator spectator && carriesAFeed(packet, length)) {
            count(from, spectator);
        } else if (machines.get(from) instanceof Spectator sender && packet.getByte(0) == ReceiptDecoder.TEMPLATE_ID) {
            view.wrap(packet, 0, length);
            sender.viewing().channelEnds.add(Wire.frame(view, receipt).from());
        }
    }

    @Override
    public void onDelivered(int from, int to, DirectBuffer packet, int length) {
        if (isThePlayers(from, to, packet)) {
            players.onDelivered(from, to, packet, length);
        } else if (machines.get(to) instanceof Spectator spectator) {
            if (carriesAFeed(packet, length)) {
                spectator.viewing().fedNs = cluster.nowNs();
                spectator.viewing().isTainted |= isTainted(machines.get(from));
            } else if (packet.getByte(0) == FragmentDecoder.TEMPLATE_ID
                    && Wire.frame(view, fragment).templateId() == SourcesDecoder.TEMPLATE_ID
                    && (fragment.to() == 0 || spectator.viewing().channelEnds.contains(fragment.to()))) {
                noteSources(spectator.viewing());
            }
        }
    }

    private boolean isThePlayers(int from, int to, DirectBuffer packet) {
        return !(machines.get(from) instanceof Spectator)
                && !(machines.get(to) instanceof Spectator)
                && packet.getByte(0) != AttendanceDecoder.TEMPLATE_ID;
    }

    /** A spectator's own flow to its source only acknowledges. */
    private boolean carriesAFeed(DirectBuffer packet, int length) {
        view.wrap(packet, 0, length);
        if (view.getByte(0) != FlowDecoder.TEMPLATE_ID) {
            return view.getByte(0) == ParityDecoder.TEMPLATE_ID;
        }
        Wire.frame(view, flow).skipHoles();
        return flow.bytesLength() > 0;
    }

    private void count(int from, Spectator spectator) {
        if (from != feeder || feederNs != cluster.nowNs()) {
            feeder = from;
            feederNs = cluster.nowNs();
            fed.clear();
        }
        int most = machines.get(from) instanceof RefereeMachine ? MOST_FED_BY_A_REFEREE : MOST_FED_BY_A_PEER;
        if (fed.add(spectator) && fed.size() == most) {
            trace.count("checked: a source that feeds as many as it may", 1);
        } else if (fed.size() > most) {
            failure =
                    Invariant.EVERYTHING_IS_BOUNDED.broken(machines.get(from) + " feeds " + fed.size() + " spectators");
        }
    }

    /** A list of sources fits one fragment. */
    private void noteSources(Viewing viewing) {
        Message list = Message.of(SourcesDecoder.TEMPLATE_ID, Wire.bytes(fragment::wrapBytes));
        viewing.sources.clear();
        for (SourcesDecoder.PeersDecoder peer : list.read(new SourcesDecoder()).peers()) {
            viewing.sources.add(Objects.requireNonNull(byKey.get(new PeerKey(Wire.bytes(peer::wrapKey)))));
            peer.skipWhereabouts();
        }
    }

    /** Before a referee, a player passes on the referee's word, whatever its own game says. */
    private static boolean isTainted(@Nullable Machine source) {
        return source instanceof Spectator spectator
                ? spectator.viewing().isTainted
                : source instanceof Player player
                        && player.wasCorrupted
                        && player.match().referee().isEmpty();
    }
}
