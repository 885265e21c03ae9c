package dev.lightcone.net.internal.node;

import static java.nio.charset.StandardCharsets.US_ASCII;

import dev.lightcone.internal.codecs.transport.MessageKind;
import dev.lightcone.internal.codecs.transport.TwinDecoder;
import dev.lightcone.internal.codecs.transport.TwinEncoder;
import dev.lightcone.internal.link.Signer;
import dev.lightcone.net.internal.crypto.Handshake;
import java.util.Arrays;
import org.agrona.DirectBuffer;

/**
 * Settles which of two processes with one identity is the newer, through a node that knows both and need not be trusted.
 *
 * <p>A process that is told that it was displaced signs its run and its age. Its twin signs that it replaces that run
 * only if it is younger when the claim arrives, which no delay can bring about. The run is random, so the answer is of
 * no use against any other process. A twin that is the older sends its own claim instead.
 */
public final class Twins {
    private static final byte[] DOMAIN = "lightcone twin\0".getBytes(US_ASCII);
    private static final int SIGNED_FROM = TwinEncoder.isReplacedEncodingOffset();
    private static final int SIGNED_BYTES = TwinEncoder.signatureEncodingOffset() - SIGNED_FROM;

    private final TwinEncoder encoder = new TwinEncoder();
    private final TwinDecoder decoder = new TwinDecoder();
    private final Signer signer;
    private final long run;
    private final Courier courier;
    private boolean hasStarted;
    private long startNs;
    private long ageNs;
    private int party;
    private int room;
    private boolean isReplaced;

    Twins(Signer signer, long run, Courier courier) {
        this.signer = signer;
        this.run = run;
        this.courier = courier;
    }

    /** A process replaces only those of its own party or relay room, since one identity may play in several matches. */
    public void setParty(int party) {
        this.party = party;
    }

    public void setRoom(int room) {
        this.room = room;
    }

    /** Returns whether a newer process has proved that it has this one's identity. */
    public boolean isReplaced() {
        return isReplaced;
    }

    /** Takes the machine's clock, since a process ages while it isn't polled. */
    void setClock(long clockNs) {
        if (!hasStarted) {
            hasStarted = true;
            startNs = clockNs;
        }
        ageNs = clockNs - startNs;
    }

    /** Takes a message from the run of a key that this node has displaced. */
    void onDisplacedMessage(Remote from, Displaced displaced, MessageKind kind, DirectBuffer message, long nowNs) {
        if (!from.isRunAlive(nowNs)) {
            return; // Left in silence, it will dial again and have its link back.
        }
        if (kind != MessageKind.FOR_TWIN) {
            displaced.onHeard(courier, nowNs);
        } else if (from.twinAllowance.take(1, nowNs)) {
            copy(message, MessageKind.FROM_TWIN);
            sendTo(from);
        }
    }

    /** Takes DISPLACED, FOR_TWIN or FROM_TWIN from a key's present run. Returns false if it is forged. */
    boolean onMessage(Remote from, MessageKind kind, DirectBuffer message, long nowNs) {
        if (from.isStranger() || !from.twinAllowance.take(1, nowNs)) {
            return true;
        }
        if (kind == MessageKind.FROM_TWIN) {
            return onTwin(from, message);
        }
        if (kind == MessageKind.DISPLACED) {
            claim(from);
        } else if (from.displaced != null) {
            copy(message, MessageKind.FROM_TWIN);
            from.displaced.send(courier, TwinEncoder.BLOCK_LENGTH);
        }
        return true;
    }

    private boolean onTwin(Remote through, DirectBuffer message) {
        decoder.wrap(message, 0, TwinDecoder.BLOCK_LENGTH, Handshake.VERSION);
        byte[] signature = new byte[Signer.SIGNATURE_LENGTH];
        decoder.getSignature(signature, 0, signature.length);
        byte[] statement = statement(message);
        if (!signer.verify(signer.key(), statement, statement.length, signature)) {
            return false;
        }
        boolean isTogether = decoder.party() == 0 || decoder.party() == party || (room != 0 && decoder.room() == room);
        if (decoder.isReplaced() != 0) {
            isReplaced |= decoder.run() == run;
        } else if (decoder.run() != run && isTogether) {
            if (ageNs < decoder.ageNs()) {
                copy(message, MessageKind.FOR_TWIN).isReplaced((short) 1);
                signAndSendTo(through);
            } else {
                claim(through);
            }
        }
        return true;
    }

    private void claim(Remote through) {
        encoder.wrap(courier.message(), 0)
                .kind(MessageKind.FOR_TWIN)
                .isReplaced((short) 0)
                .run(run)
                .ageNs(ageNs)
                .party(party)
                .room(room);
        signAndSendTo(through);
    }

    private TwinEncoder copy(DirectBuffer message, MessageKind kind) {
        courier.message().putBytes(0, message, 0, TwinEncoder.BLOCK_LENGTH);
        return encoder.wrap(courier.message(), 0).kind(kind);
    }

    private void signAndSendTo(Remote to) {
        byte[] statement = statement(courier.message());
        byte[] signature = new byte[Signer.SIGNATURE_LENGTH];
        signer.sign(statement, statement.length, signature);
        encoder.putSignature(signature, 0, signature.length);
        sendTo(to);
    }

    private void sendTo(Remote to) {
        courier.send(to, to.route(), TwinEncoder.BLOCK_LENGTH, Courier.Carriage.PLAIN);
    }

    private static byte[] statement(DirectBuffer message) {
        byte[] statement = Arrays.copyOf(DOMAIN, DOMAIN.length + SIGNED_BYTES);
        message.getBytes(SIGNED_FROM, statement, DOMAIN.length, SIGNED_BYTES);
        return statement;
    }
}
