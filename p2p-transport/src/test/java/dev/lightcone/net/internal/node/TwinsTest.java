package dev.lightcone.net.internal.node;

import static java.util.concurrent.TimeUnit.SECONDS;
import static org.assertj.core.api.Assertions.assertThat;

import dev.lightcone.internal.codecs.transport.MessageKind;
import dev.lightcone.internal.codecs.transport.TwinEncoder;
import dev.lightcone.internal.link.Signer;
import dev.lightcone.net.internal.crypto.Ed25519Signer;
import java.util.SplittableRandom;
import org.agrona.DirectBuffer;
import org.agrona.concurrent.UnsafeBuffer;
import org.junit.jupiter.api.Test;

/** What the member that carries messages between two processes of one identity can do with them. */
class TwinsTest {
    private static final int PARTY = 7;

    private final SplittableRandom random = new SplittableRandom(1);
    private final Signer victim = new Ed25519Signer(Ed25519Signer.newSecret(random));
    private final Signer member = new Ed25519Signer(Ed25519Signer.newSecret(random));
    private final Run older = new Run(victim, 1, 60, PARTY);
    private final Run newer = new Run(victim, 2, 1, PARTY);

    @Test
    void theYoungerTwinsAnswerReplacesTheOlder() {
        older.answer(newer.answer(older.claim()));

        assertThat(older.twins.isReplaced()).isTrue();
        assertThat(newer.twins.isReplaced()).isFalse();
    }

    @Test
    void aNoticeUnderAnotherMembersKeyEndsNothing() {
        DirectBuffer notice = new Run(member, 2, 1, PARTY).answer(new Run(member, 1, 60, PARTY).claim());

        assertThat(older.accepts(notice)).isFalse();
        assertThat(older.twins.isReplaced()).isFalse();
    }

    @Test
    void aTrueNoticeEndsNoLaterProcess() {
        Run later = new Run(victim, 3, 60, PARTY);

        later.answer(newer.answer(older.claim()));

        assertThat(later.twins.isReplaced()).isFalse();
    }

    @Test
    void aProcessesOwnClaimCannotBeTurnedAgainstIt() {
        UnsafeBuffer claim = older.claim();
        older.answer(older.answer(claim));
        new TwinEncoder().wrap(claim, 0).isReplaced((short) 1);

        assertThat(older.accepts(claim)).isFalse();
        assertThat(older.twins.isReplaced()).isFalse();
    }

    @Test
    void theOlderTwinCannotBeMadeToReplaceTheYounger() {
        newer.answer(older.answer(newer.claim()));

        assertThat(newer.twins.isReplaced()).isFalse();
    }

    @Test
    void aTwinInAnotherMatchReplacesNothing() {
        older.answer(new Run(victim, 2, 1, PARTY + 1).answer(older.claim()));

        assertThat(older.twins.isReplaced()).isFalse();
    }

    /** One process. It has no session with the carrier, so what it would send stays in its courier's buffer. */
    private final class Run {
        private final Courier courier = new Courier(null);
        private final Remote carrier = new Remote(member.key());
        private final Twins twins;

        Run(Signer signer, long run, int ageSeconds, int party) {
            carrier.setMember(true);
            twins = new Twins(signer, run, courier);
            twins.setParty(party);
            twins.setClock(0);
            twins.setClock(SECONDS.toNanos(ageSeconds));
        }

        UnsafeBuffer claim() {
            twins.onMessage(carrier, MessageKind.DISPLACED, new UnsafeBuffer(new byte[1]), 0);
            return lastSent();
        }

        UnsafeBuffer answer(DirectBuffer message) {
            accepts(message);
            return lastSent();
        }

        boolean accepts(DirectBuffer message) {
            return twins.onMessage(carrier, MessageKind.FROM_TWIN, message, 0);
        }

        private UnsafeBuffer lastSent() {
            return new UnsafeBuffer(courier.message().byteArray().clone());
        }
    }
}
