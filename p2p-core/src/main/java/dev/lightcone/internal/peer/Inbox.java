package dev.lightcone.internal.peer;

import dev.lightcone.MatchEvent;
import dev.lightcone.Outcome;
import dev.lightcone.internal.codecs.wire.AttendanceDecoder;
import dev.lightcone.internal.codecs.wire.ChatDecoder;
import dev.lightcone.internal.codecs.wire.ConditionsDecoder;
import dev.lightcone.internal.codecs.wire.EnteredDecoder;
import dev.lightcone.internal.codecs.wire.Flag;
import dev.lightcone.internal.codecs.wire.FlowDecoder;
import dev.lightcone.internal.codecs.wire.FollowDecoder;
import dev.lightcone.internal.codecs.wire.FragmentDecoder;
import dev.lightcone.internal.codecs.wire.GatherDecoder;
import dev.lightcone.internal.codecs.wire.GoodbyeDecoder;
import dev.lightcone.internal.codecs.wire.HelloDecoder;
import dev.lightcone.internal.codecs.wire.IntroductionDecoder;
import dev.lightcone.internal.codecs.wire.LackDecoder;
import dev.lightcone.internal.codecs.wire.LobbyReplyDecoder;
import dev.lightcone.internal.codecs.wire.LobbyStateDecoder;
import dev.lightcone.internal.codecs.wire.LobbyWaitDecoder;
import dev.lightcone.internal.codecs.wire.OutlookDecoder;
import dev.lightcone.internal.codecs.wire.ParityDecoder;
import dev.lightcone.internal.codecs.wire.ReceiptDecoder;
import dev.lightcone.internal.codecs.wire.ReferralDecoder;
import dev.lightcone.internal.codecs.wire.RefusalDecoder;
import dev.lightcone.internal.codecs.wire.StateDecoder;
import dev.lightcone.internal.codecs.wire.StatusDecoder;
import dev.lightcone.internal.event.Counters;
import dev.lightcone.internal.event.Ending;
import dev.lightcone.internal.event.Events;
import dev.lightcone.internal.event.Stats;
import dev.lightcone.internal.feed.Audience;
import dev.lightcone.internal.link.Transport;
import dev.lightcone.internal.lobby.Chat;
import dev.lightcone.internal.lobby.Door;
import dev.lightcone.internal.lobby.Lobbies;
import dev.lightcone.internal.remote.Remote;
import dev.lightcone.internal.remote.Remotes;
import dev.lightcone.internal.wire.MalformedException;
import dev.lightcone.internal.wire.Message;
import dev.lightcone.internal.wire.Wire;
import dev.lightcone.internal.world.GameFault;
import java.util.List;
import org.agrona.DirectBuffer;
import org.agrona.concurrent.UnsafeBuffer;
import org.agrona.sbe.MessageDecoderFlyweight;
import org.jspecify.annotations.Nullable;

/** Hands each packet and message to the lobby or the session. A malformed one is counted and dropped. */
final class Inbox implements Transport.Receiver {
    private final Remotes remotes;
    private final Lobbies lobbies;
    private final Role role;
    private final Door door;
    private final Chat chat;
    private final Stats stats;
    private final Counters counters;
    private final Events events;
    private final UnsafeBuffer packet = new UnsafeBuffer(0, 0);
    private final FragmentDecoder fragment = new FragmentDecoder();
    private final ReceiptDecoder receipt = new ReceiptDecoder();

    private @Nullable Session<?> session;
    private @Nullable Ending failure;
    private @Nullable GameFault fault;

    Inbox(
            Remotes remotes,
            Lobbies lobbies,
            Role role,
            Door door,
            Chat chat,
            Stats stats,
            Counters counters,
            Events events) {
        this.remotes = remotes;
        this.lobbies = lobbies;
        this.role = role;
        this.door = door;
        this.chat = chat;
        this.stats = stats;
        this.counters = counters;
        this.events = events;
    }

    void setSession(@Nullable Session<?> current) {
        session = current;
    }

    /** Returns what the transport gave up on, and throws what the game threw: neither may unwind the transport. */
    @Nullable
    Ending failure() {
        if (fault != null) {
            throw fault;
        }
        return failure;
    }

    @Override
    public void onFailure(Outcome.Kind kind, String message) {
        if (running() == null) {
            failure = Ending.of(kind, message, 0);
        }
    }

    @Override
    public void onReplaced(String message) {
        failure = Ending.of(
                Outcome.Kind.REFUSED,
                message,
                session == null ? 0 : session.local().settledTick());
    }

    @Override
    public void onWarning(String message) {
        events.add(MatchEvent.Type.WARNING, -1, 0, message);
    }

    @Override
    public void onPacket(int link, DirectBuffer buffer, int offset, int length) {
        Remote from = remotes.onLink(link);
        from.onPacket(length);
        packet.wrap(buffer, offset, length);
        try {
            MalformedException.unless(length > 0, "an empty packet");
            int templateId = packet.getByte(0);
            if ((session == null || !session.onPacket(from, templateId, packet))
                    && !role.onPacket(from, templateId, packet)) {
                onFrame(from, templateId);
            }
        } catch (RuntimeException e) {
            drop(e);
        }
    }

    /** Takes a frame that has a packet to itself. */
    private void onFrame(Remote from, int templateId) {
        Session<?> running = running();
        switch (templateId) {
            case FragmentDecoder.TEMPLATE_ID -> {
                from.channel().onFragment(wrap(fragment));
                for (Message message; (message = from.channel().poll()) != null; ) {
                    onMessage(from, message);
                }
            }
            case ReceiptDecoder.TEMPLATE_ID -> from.channel().onReceipt(wrap(receipt));
            case StatusDecoder.TEMPLATE_ID,
                    LackDecoder.TEMPLATE_ID,
                    FlowDecoder.TEMPLATE_ID,
                    ParityDecoder.TEMPLATE_ID,
                    FollowDecoder.TEMPLATE_ID,
                    OutlookDecoder.TEMPLATE_ID,
                    AttendanceDecoder.TEMPLATE_ID,
                    ReferralDecoder.TEMPLATE_ID,
                    IntroductionDecoder.TEMPLATE_ID,
                    EnteredDecoder.TEMPLATE_ID,
                    ConditionsDecoder.TEMPLATE_ID -> {
                // Its sender has a session that this peer has yet to open, or is no longer its source or its spectator.
            }
            case HelloDecoder.TEMPLATE_ID -> {
                HelloDecoder hello = wrap(new HelloDecoder());
                Wire.afterBytes16(packet, hello.limit());
                if (Audience.wantsToWatch(hello)) {
                    role.onSpectator(from, hello);
                } else if (running == null) {
                    lobbies.current().onHello(from, hello);
                } else {
                    running.onHello(from, hello, door);
                }
            }
            case LobbyWaitDecoder.TEMPLATE_ID -> lobbies.current().onWait(from, wrap(new LobbyWaitDecoder()));
            case GatherDecoder.TEMPLATE_ID -> lobbies.onGather(from, wrap(new GatherDecoder()), running != null);
            case RefusalDecoder.TEMPLATE_ID ->
                lobbies.current().onRefusal(from, Wire.text(wrap(new RefusalDecoder())::wrapReason));
            case GoodbyeDecoder.TEMPLATE_ID -> {
                boolean hasFinished = wrap(new GoodbyeDecoder()).finished() == Flag.YES;
                if (session != null) {
                    session.onGoodbye(from, hasFinished);
                }
                if (running == null && lobbies.onGoodbye(from, hasFinished)) {
                    lobbies.current().onGoodbye(from, hasFinished);
                }
            }
            default -> throw new MalformedException("an unknown frame");
        }
    }

    /** A bad message is dropped alone: those behind it in the channel still count. */
    private void onMessage(Remote from, Message message) {
        try {
            if (role.onMessage(from, message)) {
                return;
            }
            switch (message.templateId()) {
                case ChatDecoder.TEMPLATE_ID -> onChat(from, message.read(new ChatDecoder()));
                case LobbyStateDecoder.TEMPLATE_ID, LobbyReplyDecoder.TEMPLATE_ID -> {
                    if (running() == null) {
                        lobbies.current().onMessage(from, message);
                    }
                }
                default -> {
                    if (message.templateId() == StateDecoder.TEMPLATE_ID && running() == null) {
                        lobbies.current().onMessage(from, message);
                    } else if (session != null) {
                        session.onMessage(from, message);
                    }
                }
            }
        } catch (RuntimeException e) {
            drop(e);
        }
    }

    private void onChat(Remote from, ChatDecoder line) {
        Session<?> running = running();
        if (running != null) {
            chat.hear(running.speaker(from, line.seat()), running.local().tick(), line, List.of());
        } else {
            // Guests have no links to each other yet, so the host passes their lines on.
            List<Remote> others = lobbies.current().members().stream()
                    .filter(it -> it != from)
                    .toList();
            chat.hear(lobbies.current().speaker(from, line.seat()), 0, line, others);
        }
    }

    /** Nothing that a peer sends may throw out of a poll. But only a malformed packet is the sender's fault. */
    private void drop(RuntimeException cause) {
        if (cause instanceof GameFault thrown) {
            fault = thrown;
        } else if (cause instanceof MalformedException) {
            stats.onRejected();
        } else if (counters.countBug(cause)) {
            events.add(MatchEvent.Type.WARNING, -1, 0, "a packet was dropped through a bug in Lightcone: " + cause);
        }
    }

    private @Nullable Session<?> running() {
        return session != null && session.isUnderWay() ? session : null;
    }

    private <D extends MessageDecoderFlyweight> D wrap(D decoder) {
        return Wire.frame(packet, decoder);
    }
}
