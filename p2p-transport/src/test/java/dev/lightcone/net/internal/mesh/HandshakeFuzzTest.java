package dev.lightcone.net.internal.mesh;

import static java.util.concurrent.TimeUnit.MILLISECONDS;
import static org.assertj.core.api.Assertions.assertThat;

import com.code_intelligence.jazzer.api.FuzzedDataProvider;
import com.code_intelligence.jazzer.junit.FuzzTest;
import dev.lightcone.net.internal.mesh.VirtualInternet.Datagram;
import dev.lightcone.net.internal.mesh.VirtualInternet.Nat;
import java.net.InetSocketAddress;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;

class HandshakeFuzzTest {
    /** An attacker on the path races each datagram with a damaged copy, or replays an earlier one. */
    @FuzzTest(maxDuration = "10m")
    void tamperingDelaysAHandshakeButNeverYieldsAWrongKey(FuzzedDataProvider data) {
        Party party = new Party(1);
        party.internet.delayNs = MILLISECONDS.toNanos(4);
        InetSocketAddress elsewhere = party.internet.machine(Nat.NONE).address();
        List<Datagram> seen = new ArrayList<>();
        party.internet.tap = real -> {
            seen.add(real);
            if (data.remainingBytes() > 0 && data.consumeBoolean()) {
                Datagram model = data.consumeBoolean() ? real : data.pickValue(seen);
                byte[] bytes = Arrays.copyOf(
                        model.bytes(), data.consumeBoolean() ? model.bytes().length : data.consumeInt(0, 300));
                for (int damage = data.consumeInt(0, 3); damage > 0 && bytes.length > 0; damage--) {
                    bytes[data.consumeInt(0, bytes.length - 1)] = data.consumeByte();
                }
                party.internet.inject(new Datagram(data.consumeBoolean() ? real.from() : elsewhere, real.to(), bytes));
            }
        };
        Player host = party.start(Nat.NONE, new Way.Host());
        Player guest = party.start(Nat.NONE, party.through(host));
        party.run(60);
        party.internet.tap = real -> {};

        party.await(5000, () -> host.hears(guest));

        assertThat(guest.transport.key(guest.transport.contact())).isEqualTo(host.key());
        assertThat(host.transport.link(guest.key())).as("the host's only link").isZero();
        assertThat(host.failures).isEmpty();
    }
}
