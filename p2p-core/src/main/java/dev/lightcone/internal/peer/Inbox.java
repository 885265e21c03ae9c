package dev.lightcone.internal.peer;

import dev.lightcone.Outcome;
import dev.lightcone.internal.codecs.wire.ChatDecoder;
import dev.lightcone.internal.codecs.wire.ComplaintDecoder;
import dev.lightcone.internal.codecs.wire.Flag;
import dev.lightcone.internal.codecs.wire.FragmentDecoder;
import dev.lightcone.internal.codecs.wire.GoodbyeDecoder;
import dev.lightcone.internal.codecs.wire.HelloDecoder;
import dev.lightcone.internal.codecs.wire.LackDecoder;
import dev.lightcone.internal.codecs.wire.LobbyReplyDecoder;
import dev.lightcone.internal.codecs.wire.LobbyStateDecoder;
import dev.lightcone.internal.codecs.wire.ReadyDecoder;
import dev.lightcone.internal.codecs.wire.ReceiptDecoder;
import dev.lightcone.internal.codecs.wire.RefusalDecoder;
import dev.lightcone.internal.codecs.wire.SegmentDecoder;
import dev.lightcone.internal.codecs.wire.StateHashDecoder;
import dev.lightcone.internal.codecs.wire.StatusDecoder;
import dev.lightcone.internal.event.Ending;
import dev.lightcone.internal.link.Transport;
import dev.lightcone.internal.lobby.Chat;
import dev.lightcone.internal.lobby.Door;
import dev.lightcone.internal.lobby.Gathering;
import dev.lightcone.internal.remote.Remote;
import dev.lightcone.internal.remote.Remotes;
import dev.lightcone.internal.verdict.Roster;
import dev.lightcone.internal.wire.MalformedException;
import dev.lightcone.internal.wire.Message;
import dev.lightcone.internal.wire.Wire;
import dev.lightcone.internal.world.GameFault;
import java.util.List;
import org.agrona.DirectBuffer;
import org.agrona.concurrent.UnsafeBuffer;
import org.agrona.sbe.MessageDecoderFlyweight;
import org.jspecify.annotations.Nullable;

/** Takes packets apart, and hands each frame to the lobby or the session. A malformed packet is counted and dropped. */
final class Inbox implements Transport.Receiver {
    private final Remotes remotes;
    private final Stats stats;
    private final Gathering lobby;
    private final Chat chat;
    private final UnsafeBuffer packet = new UnsafeBuffer(0, 0);
    private final HelloDecoder hello = new HelloDecoder();
    private final FragmentDecoder fragment = new FragmentDecoder();
    private final ReceiptDecoder receipt = new ReceiptDecoder();
    private final StatusDecoder status = new StatusDecoder();
    private final SegmentDecoder segment = new SegmentDecoder();
    private final LackDecoder lack = new LackDecoder();
    private final ComplaintDecoder complaint = new ComplaintDecoder();
    private final ReadyDecoder ready = new ReadyDecoder();
    private final StateHashDecoder stateHash = new StateHashDecoder();
    private @Nullable Session<?> session;
    private @Nullable Ending failure;
    private @Nullable GameFault fault;

    Inbox(Surroundings surroundings, Gathering lobby, Chat chat) {
        remotes = surroundings.remotes();
        stats = surroundings.stats();
        this.lobby = lobby;
        this.chat = chat;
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
    public void onPacket(int link, DirectBuffer buffer, int offset, int length) {
        Remote from = remotes.onLink(link);
        from.onPacket(length);
        packet.wrap(buffer, offset, length);
        try {
            if (packet.getByte(0) != StatusDecoder.TEMPLATE_ID) {
                onFrame(from, packet.getByte(0));
            } else if (session != null) {
                onMatchPacket(from, session, length);
            }
        } catch (GameFault e) {
            fault = e;
        } catch (IllegalArgumentException | IndexOutOfBoundsException e) {
            stats.onRejected();
        }
    }

    private void onMatchPacket(Remote from, Session<?> current, int length) {
        status.wrap(packet, Wire.TAG_LENGTH, StatusDecoder.BLOCK_LENGTH, Wire.VERSION);
        int offset = Wire.TAG_LENGTH + StatusDecoder.BLOCK_LENGTH;
        packet.checkLimit(offset);
        boolean isNewest = current.reception.onStatus(from, status);
        int tip = status.tip();
        while (offset < length) {
            int templateId = packet.getByte(offset++);
            switch (templateId) {
                case SegmentDecoder.TEMPLATE_ID -> {
                    segment.wrap(packet, offset, SegmentDecoder.BLOCK_LENGTH, Wire.VERSION);
                    MalformedException.unless(current.reception.onSegment(from, tip, segment), "a forged segment");
                    offset = segment.limit();
                }
                case StateHashDecoder.TEMPLATE_ID -> {
                    stateHash.wrap(packet, offset, StateHashDecoder.BLOCK_LENGTH, Wire.VERSION);
                    offset = stateHash.limit();
                    packet.checkLimit(offset);
                    current.reception.onStateHash(from, stateHash);
                }
                case ComplaintDecoder.TEMPLATE_ID -> {
                    offset = complaint
                            .wrap(packet, offset, ComplaintDecoder.BLOCK_LENGTH, Wire.VERSION)
                            .limit();
                    if (isNewest) {
                        from.word().onComplaint(complaint);
                        current.reception.stir();
                    }
                }
                case ReadyDecoder.TEMPLATE_ID -> {
                    offset = ready.wrap(packet, offset, ReadyDecoder.BLOCK_LENGTH, Wire.VERSION)
                            .limit();
                    if (isNewest) {
                        from.word().onReady(ready);
                        current.reception.stir();
                    }
                }
                default -> throw new MalformedException("an unknown frame");
            }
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
            case LackDecoder.TEMPLATE_ID -> {
                if (running != null) {
                    running.reception.onLack(from, wrap(lack));
                }
            }
            case HelloDecoder.TEMPLATE_ID -> {
                if (running == null) {
                    lobby.onHello(from, wrap(hello));
                } else {
                    Roster roster = running.parts.assembly.history().roster();
                    Door.answer(remotes, from, wrap(hello), running.parts.sheet, roster, running.parts.stage.isOver());
                }
            }
            case RefusalDecoder.TEMPLATE_ID -> lobby.onRefusal(from, Wire.text(wrap(new RefusalDecoder())::wrapReason));
            case GoodbyeDecoder.TEMPLATE_ID -> {
                boolean hasFinished = wrap(new GoodbyeDecoder()).finished() == Flag.YES;
                if (session != null) {
                    session.reception.onGoodbye(from, hasFinished);
                }
                if (running == null) {
                    lobby.onGoodbye(from, hasFinished);
                }
            }
            default -> throw new MalformedException("an unknown frame");
        }
    }

    /** A bad message is dropped alone: those behind it in the channel still count. */
    private void onMessage(Remote from, Message message) {
        Session<?> running = running();
        try {
            switch (message.templateId()) {
                case ChatDecoder.TEMPLATE_ID -> onChat(from, message.read(new ChatDecoder()));
                case LobbyStateDecoder.TEMPLATE_ID, LobbyReplyDecoder.TEMPLATE_ID -> {
                    if (running == null) {
                        lobby.onMessage(from, message);
                    }
                }
                default -> {
                    if (session != null) {
                        session.reception.onMessage(from, message);
                    }
                }
            }
        } catch (IllegalArgumentException | IndexOutOfBoundsException e) {
            stats.onRejected();
        }
    }

    private void onChat(Remote from, ChatDecoder line) {
        Session<?> running = running();
        if (running != null) {
            chat.hear(from.seat(), running.parts.stage.tick(), line, List.of());
        } else {
            // Guests have no links to each other yet, so the host passes their lines on.
            List<Remote> others =
                    lobby.members().stream().filter(it -> it != from).toList();
            chat.hear(lobby.speaker(from, line.seat()), 0, line, others);
        }
    }

    private @Nullable Session<?> running() {
        return session != null && session.isUnderWay() ? session : null;
    }

    private <D extends MessageDecoderFlyweight> D wrap(D decoder) {
        decoder.wrap(packet, Wire.TAG_LENGTH, decoder.sbeBlockLength(), Wire.VERSION);
        return decoder;
    }
}
