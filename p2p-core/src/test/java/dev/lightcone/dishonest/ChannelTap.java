package dev.lightcone.dishonest;

import dev.lightcone.Match;
import dev.lightcone.internal.codecs.wire.BriefingDecoder;
import dev.lightcone.internal.codecs.wire.EvidenceDecoder;
import dev.lightcone.internal.codecs.wire.StateDecoder;
import dev.lightcone.internal.peer.Peer;
import dev.lightcone.internal.remote.Channel;
import dev.lightcone.internal.remote.Remote;
import dev.lightcone.internal.remote.Remotes;
import dev.lightcone.internal.wire.Message;
import java.lang.reflect.Field;
import java.util.ArrayDeque;
import java.util.function.BiConsumer;

/** Gets between the cheater's own peer and its reliable channels, by reflection on that peer alone. */
final class ChannelTap {
    private static final Field REMOTES = field(Peer.class, "remotes");
    private static final Field LANES = field(Channel.class, "outbound");
    private static final Field QUEUE = field(LANES.getType().getComponentType(), "queue");
    private static final Field QUEUED_BYTES = field(LANES.getType().getComponentType(), "queuedBytes");

    private final Remotes remotes;
    private final BiConsumer<Remote, Message> interceptor;
    private boolean isPassing;

    /** The interceptor gets each message in place of the channel. */
    ChannelTap(Match<?> match, BiConsumer<Remote, Message> interceptor) {
        remotes = (Remotes) get(REMOTES, match);
        this.interceptor = interceptor;
    }

    Remotes remotes() {
        return remotes;
    }

    /** Taps the channels that are new, or have restarted. */
    void renew() {
        for (Remote remote : remotes.all()) {
            for (Object lane : (Object[]) get(LANES, remote.channel())) {
                ArrayDeque<?> queue = (ArrayDeque<?>) get(QUEUE, lane);
                if (!(queue instanceof TappedQueue)) {
                    TappedQueue tapped = new TappedQueue(remote, lane);
                    queue.forEach(message -> tapped.addLast((Message) message));
                    set(QUEUE, lane, tapped);
                }
            }
        }
    }

    /** Sends past the interceptor. */
    void send(Remote to, Message message) {
        isPassing = true;
        switch (message.templateId()) {
            case BriefingDecoder.TEMPLATE_ID, StateDecoder.TEMPLATE_ID, EvidenceDecoder.TEMPLATE_ID ->
                to.channel().sendBulk(message);
            default -> to.channel().send(message);
        }
        isPassing = false;
    }

    private static Field field(Class<?> type, String name) {
        try {
            Field field = type.getDeclaredField(name);
            field.setAccessible(true);
            return field;
        } catch (NoSuchFieldException e) {
            throw new LinkageError("the tap no longer fits the channel", e);
        }
    }

    private static Object get(Field field, Object owner) {
        try {
            return field.get(owner);
        } catch (IllegalAccessException e) {
            throw new LinkageError(field.getName(), e);
        }
    }

    private static void set(Field field, Object owner, Object value) {
        try {
            field.set(owner, value);
        } catch (IllegalAccessException e) {
            throw new LinkageError(field.getName(), e);
        }
    }

    @SuppressWarnings("serial") // It is never serialized.
    private final class TappedQueue extends ArrayDeque<Message> {
        private final Remote remote;
        private final Object lane;

        TappedQueue(Remote remote, Object lane) {
            this.remote = remote;
            this.lane = lane;
        }

        @Override
        public boolean add(Message message) {
            if (isPassing) {
                return super.add(message);
            }
            // The lane counts the message as queued when this returns.
            set(QUEUED_BYTES, lane, (long) get(QUEUED_BYTES, lane) - message.length());
            interceptor.accept(remote, message);
            return true;
        }
    }
}
