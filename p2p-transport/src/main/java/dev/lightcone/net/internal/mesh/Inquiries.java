package dev.lightcone.net.internal.mesh;

import static java.util.concurrent.TimeUnit.MILLISECONDS;

import dev.lightcone.internal.codecs.transport.AffiliationDecoder;
import dev.lightcone.internal.codecs.transport.AffiliationEncoder;
import dev.lightcone.internal.codecs.transport.InquiryDecoder;
import dev.lightcone.internal.codecs.transport.InquiryEncoder;
import dev.lightcone.internal.codecs.transport.MessageKind;
import dev.lightcone.internal.link.PeerKey;
import dev.lightcone.internal.link.Signer;
import dev.lightcone.net.internal.crypto.Handshake;
import dev.lightcone.net.internal.crypto.Password;
import dev.lightcone.net.internal.invitation.Invitation;
import dev.lightcone.net.internal.invitation.Pin;
import dev.lightcone.net.internal.node.Courier;
import dev.lightcone.net.internal.node.Node;
import dev.lightcone.net.internal.node.Remote;
import java.util.HashMap;
import java.util.Map;
import org.agrona.DirectBuffer;
import org.jspecify.annotations.Nullable;

/** Asks whom a guest has reached, judges the answer by its invitation if it has one, and answers other guests. */
final class Inquiries {
    private static final long INTERVAL_NS = MILLISECONDS.toNanos(100);
    private static final int MAX_ASKED = 64;

    /** What a node has turned out to be. */
    enum Finding {
        UNANSWERED,
        /** It is of the party, but no way in at present. */
        BYSTANDER,
        WAY_IN,
        /** It has the pinned key, and is in another party. */
        ELSEWHERE,
        IMPOSTOR
    }

    private static final class Asked {
        Finding finding = Finding.UNANSWERED;
        long nextNs;
        boolean isAwaited;
        long run;
    }

    private final Map<Remote, Asked> asked = new HashMap<>();
    private final AffiliationDecoder answer = new AffiliationDecoder();
    private final Node node;
    private final Membership membership;
    private final Vouchers vouchers;
    private final Password password;
    private final @Nullable Invitation invitation;

    Inquiries(Node node, Membership membership, Vouchers vouchers, Password password, @Nullable Invitation invitation) {
        this.node = node;
        this.membership = membership;
        this.vouchers = vouchers;
        this.password = password;
        this.invitation = invitation;
    }

    /** Asks a node until it proves a way in, and returns what it last proved. */
    Finding ask(Remote remote) {
        if (asked.size() == MAX_ASKED && !asked.containsKey(remote)) {
            asked.clear();
        }
        Asked state = asked.computeIfAbsent(remote, unused -> new Asked());
        if (state.run != remote.run()) {
            state.run = remote.run(); // It may have restarted into another match.
            state.finding = Finding.UNANSWERED;
        }
        if (state.finding != Finding.WAY_IN && node.nowNs() >= state.nextNs) {
            state.nextNs = node.nowNs() + INTERVAL_NS;
            state.isAwaited = true;
            new InquiryEncoder()
                    .wrap(node.courier().message(), 0)
                    .kind(MessageKind.INQUIRY)
                    .putPin(
                            invitation == null
                                    ? new byte[Pin.LENGTH]
                                    : invitation.pin().bytes(),
                            0,
                            Pin.LENGTH);
            node.courier().send(remote, remote.route(), InquiryEncoder.BLOCK_LENGTH, Courier.Carriage.PLAIN);
        }
        return state.finding;
    }

    void onInquiry(Remote from, DirectBuffer message) {
        if (!membership.isKnown()) {
            return;
        }
        byte[] pin = new byte[Pin.LENGTH];
        new InquiryDecoder()
                .wrap(message, 0, InquiryDecoder.BLOCK_LENGTH, Handshake.VERSION)
                .getPin(pin, 0, pin.length);
        Vouchers.Voucher voucher = vouchers.toShow(Pin.ofBytes(pin), from.key());
        boolean takesNewcomers = membership.takesNewcomers();
        node.courier().message().setMemory(0, AffiliationEncoder.BLOCK_LENGTH, (byte) 0);
        AffiliationEncoder encoder = new AffiliationEncoder()
                .wrap(node.courier().message(), 0)
                .kind(MessageKind.AFFILIATION)
                .party(membership.party())
                .isListed((short) (membership.isListed() ? 1 : 0))
                .takesNewcomers((short) (takesNewcomers ? 1 : 0))
                .putSalt(password.salt(), 0, AffiliationEncoder.saltLength());
        if (voucher != null) {
            encoder.putVoucherKey(voucher.by().bytes(), 0, PeerKey.LENGTH)
                    .putVoucher(voucher.signature(), 0, Signer.SIGNATURE_LENGTH);
        }
        node.courier().send(from, from.route(), AffiliationEncoder.BLOCK_LENGTH, Courier.Carriage.PLAIN);
    }

    void onAffiliation(Remote from, DirectBuffer message) {
        Asked state = asked.get(from);
        if (state == null || !state.isAwaited) {
            return;
        }
        state.isAwaited = false;
        answer.wrap(message, 0, AffiliationDecoder.BLOCK_LENGTH, Handshake.VERSION);
        state.finding = invitation == null ? Finding.WAY_IN : judge(from.key(), invitation);
        if (state.finding == Finding.WAY_IN && (invitation == null || !membership.isKnown())) {
            byte[] salt = new byte[AffiliationDecoder.saltLength()];
            answer.getSalt(salt, 0, salt.length);
            password.onTrustedSalt(salt);
            membership.join(answer.party(), answer.isListed() != 0);
        }
    }

    private Finding judge(PeerKey key, Invitation invitation) {
        if (!invitation.pin().fits(key) && !vouchers.proves(voucher(), key, invitation)) {
            return Finding.IMPOSTOR;
        }
        if (answer.party() != invitation.party()) {
            return Finding.ELSEWHERE;
        }
        return answer.takesNewcomers() != 0 ? Finding.WAY_IN : Finding.BYSTANDER;
    }

    private Vouchers.Voucher voucher() {
        byte[] by = new byte[PeerKey.LENGTH];
        byte[] signature = new byte[Signer.SIGNATURE_LENGTH];
        answer.getVoucherKey(by, 0, by.length);
        answer.getVoucher(signature, 0, signature.length);
        return new Vouchers.Voucher(new PeerKey(by), signature);
    }
}
