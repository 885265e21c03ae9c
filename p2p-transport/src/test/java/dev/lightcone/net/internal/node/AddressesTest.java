package dev.lightcone.net.internal.node;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static org.assertj.core.api.Assertions.assertThat;

import dev.lightcone.internal.codecs.transport.IntroductionDecoder;
import dev.lightcone.internal.codecs.transport.IntroductionEncoder;
import dev.lightcone.net.internal.port.PeerIds;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.util.List;
import org.agrona.concurrent.UnsafeBuffer;
import org.jspecify.annotations.Nullable;
import org.junit.jupiter.api.Test;

class AddressesTest {
    private static final int BLOCK = IntroductionEncoder.BLOCK_LENGTH;

    private final InetSocketAddress udp = new InetSocketAddress(InetAddress.getLoopbackAddress(), 7777);
    private final InetSocketAddress own = PeerIds.address("introducer");
    private final UnsafeBuffer message = Courier.newBuffer();

    @Test
    void theLongestIdSurvivesAnIntroduction() {
        InetSocketAddress peer = PeerIds.address("aB".repeat(64));

        assertThat(decode(encode(peer), own)).isEqualTo(peer);
    }

    @Test
    void anIntroductionNeverLeadsOntoTheOtherKindOfNetwork() {
        assertThat(decode(encode(udp), own)).isNull();
        assertThat(decode(encode(own), udp)).isNull();
    }

    @Test
    void whatIsNoIdIsIgnored() {
        for (String id : List.of("", "a b", "a\0", "a\n", "\u00ff", "x".repeat(129), "x".repeat(1000))) {
            message.putBytes(BLOCK, id.getBytes(ISO_8859_1));

            assertThat(decode(BLOCK + id.length(), own)).as(id).isNull();
        }
    }

    private int encode(InetSocketAddress address) {
        return Addresses.encode(address, new IntroductionEncoder().wrap(message, 0));
    }

    private @Nullable InetSocketAddress decode(int length, InetSocketAddress introducer) {
        return Addresses.decode(
                new IntroductionDecoder().wrap(message, 0, BLOCK, IntroductionDecoder.SCHEMA_VERSION),
                length,
                introducer);
    }
}
