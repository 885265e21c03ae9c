package dev.lightcone.net.internal.mesh;

import static java.nio.charset.StandardCharsets.US_ASCII;
import static java.util.concurrent.TimeUnit.MILLISECONDS;

import dev.lightcone.internal.codecs.transport.MessageKind;
import dev.lightcone.internal.codecs.transport.VoucherDecoder;
import dev.lightcone.internal.codecs.transport.VoucherEncoder;
import dev.lightcone.internal.link.PeerKey;
import dev.lightcone.internal.link.Signer;
import dev.lightcone.net.internal.crypto.Handshake;
import dev.lightcone.net.internal.invitation.Invitation;
import dev.lightcone.net.internal.invitation.Pin;
import dev.lightcone.net.internal.node.Courier;
import dev.lightcone.net.internal.node.Node;
import dev.lightcone.net.internal.node.Traffic;
import java.nio.ByteBuffer;
import java.util.HashMap;
import java.util.Map;
import org.agrona.DirectBuffer;
import org.jspecify.annotations.Nullable;

/**
 * Each member signs that each other one belongs to its party. So an invitation need pin only one key, and still leads to
 * the match when that key's owner has gone.
 */
final class Vouchers implements Rota.Task {
    private static final byte[] DOMAIN = "lightcone voucher\0".getBytes(US_ASCII);

    /** The earliest are kept, since the first host's is the one that most invitations ask for. */
    private static final int MAX_HELD = 256;

    /** As a match starts, a forwarder's line is needed for handshakes: the more links, the longer. */
    private static final long WAIT_PER_LINK_NS = MILLISECONDS.toNanos(100);

    /** A member's word for this peer. */
    @SuppressWarnings("ArrayRecordComponent") // Never compared.
    record Voucher(PeerKey by, byte[] signature) {}

    private final Map<Pin, Voucher> held = new HashMap<>();
    private final Node node;
    private final Links links;
    private final Signer signer;
    private final Membership membership;

    Vouchers(Node node, Links links, Signer signer, Membership membership) {
        this.node = node;
        this.links = links;
        this.signer = signer;
        this.membership = membership;
    }

    @Override
    public boolean isDue(Link link, long nowNs) {
        if (link.hasVouched || !link.remote.isMember() || link.remote.silenceNs(nowNs) > Traffic.SILENCE_NS) {
            return false;
        }
        link.voucherRequests.start(nowNs + links.size() * WAIT_PER_LINK_NS);
        return link.voucherRequests.isDue(nowNs);
    }

    @Override
    public void attempt(Link link, long nowNs) {
        link.voucherRequests.onAttempt(nowNs);
        node.courier().sendBare(link.remote, link.remote.route(), MessageKind.VOUCHER_REQUEST);
    }

    void onRequest(Link link) {
        if (!link.remote.isMember() || !membership.isKnown()) {
            return;
        }
        byte[] signature = link.ourVoucher;
        if (signature == null) {
            signature = new byte[Signer.SIGNATURE_LENGTH];
            byte[] statement = statement(membership.party(), link.remote.key());
            signer.sign(statement, statement.length, signature);
            link.ourVoucher = signature;
        }
        new VoucherEncoder()
                .wrap(node.courier().message(), 0)
                .kind(MessageKind.VOUCHER)
                .putSignature(signature, 0, signature.length);
        node.courier().send(link.remote, link.remote.route(), VoucherEncoder.BLOCK_LENGTH, Courier.Carriage.PLAIN);
    }

    /** Keeps it unchecked: a false one spoils only the invitations of the member that sent it. */
    void onVoucher(Link link, DirectBuffer message) {
        if (link.hasVouched || !link.remote.isMember()) {
            return;
        }
        link.hasVouched = true;
        byte[] signature = new byte[Signer.SIGNATURE_LENGTH];
        new VoucherDecoder()
                .wrap(message, 0, VoucherDecoder.BLOCK_LENGTH, Handshake.VERSION)
                .getSignature(signature, 0, signature.length);
        if (held.size() < MAX_HELD) {
            held.put(Pin.of(link.remote.key()), new Voucher(link.remote.key(), signature));
        }
    }

    /** Returns a voucher that a guest would believe: by the key that it has pinned, or else by its own. */
    @Nullable
    Voucher toShow(Pin pin, PeerKey guest) {
        Voucher byPinned = held.get(pin);
        return byPinned != null ? byPinned : held.get(Pin.of(guest));
    }

    boolean proves(Voucher voucher, PeerKey member, Invitation invitation) {
        byte[] statement = statement(invitation.party(), member);
        return (invitation.pin().fits(voucher.by()) || voucher.by().equals(signer.key()))
                && signer.verify(voucher.by(), statement, statement.length, voucher.signature());
    }

    private static byte[] statement(int party, PeerKey member) {
        return ByteBuffer.allocate(DOMAIN.length + Integer.BYTES + PeerKey.LENGTH)
                .put(DOMAIN)
                .putInt(party)
                .put(member.bytes())
                .array();
    }
}
