package dev.lightcone.net;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.nio.ByteBuffer;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.concurrent.CountDownLatch;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;

/** The kit passes all that UDP might do, and names each mistake that an implementer is likely to make. */
@Timeout(120)
class DatagramNetworkCheckTest {
    private static final Duration SHORT = Duration.ofMillis(1);
    private static final Duration LONG = Duration.ofMinutes(1);

    private final Map<String, MemoryNetwork> ends = new LinkedHashMap<>();

    /** A replacement for {@code send}. */
    private interface Sender {
        void send(MemoryNetwork self, String to, ByteBuffer datagram);
    }

    /** A replacement for {@code receive}, given what the sound one has done. */
    private interface Receiver {
        @Nullable
        String receive(@Nullable String from, ByteBuffer into) throws InterruptedException;
    }

    @Test
    void aNetworkThatLosesDoublesReordersAndHoldsBackUntilFlushPasses() {
        Random random = new Random(1);
        List<String> delivered = new ArrayList<>();
        check(LONG, id -> new MemoryNetwork(ends, id) {
            private final List<Runnable> held = new ArrayList<>();

            @Override
            public void send(String to, ByteBuffer datagram) {
                for (int copies = random.nextInt(3); copies > 0; copies--) {
                    ByteBuffer bytes = copy(datagram);
                    held.add(() -> post(to, id, bytes));
                    delivered.add(to);
                }
            }

            @Override
            public void flush() {
                Collections.shuffle(held, random);
                held.forEach(Runnable::run);
                held.clear();
            }
        });

        assertThat(delivered).contains("a", "b", "c");
    }

    @Test
    void aLimitThatIsTooSmallIsCaught() {
        assertCaught("limit is 1000", LONG, id -> new MemoryNetwork(ends, id) {
            @Override
            public int maxDatagramBytes() {
                return 1000;
            }
        });
    }

    @Test
    void droppingLongDatagramsIsCaught() {
        assertSendCaught("No datagram of 1152 bytes", SHORT, (self, to, datagram) -> {
            if (datagram.remaining() <= 1100) {
                self.post(to, self.id, MemoryNetwork.copy(datagram));
            }
        });
    }

    @Test
    void deliveringNothingIsCaught() {
        assertSendCaught("Is that end echoing", SHORT, (self, to, datagram) -> {});
    }

    @Test
    void truncatingIsCaught() {
        assertSendCaught("1024 bytes came from \"b\" that no peer sent", LONG, (self, to, datagram) -> {
            self.post(to, self.id, MemoryNetwork.copy(datagram.limit(Math.min(datagram.limit(), 1024))));
        });
    }

    @Test
    void sendingTheWholeBufferIsCaught() {
        assertSendCaught("that no peer sent", LONG, (self, to, datagram) -> {
            self.post(to, self.id, MemoryNetwork.copy(datagram.clear()));
        });
    }

    @Test
    void keepingTheBufferIsCaught() {
        assertSendCaught("copy the buffer", LONG, (self, to, datagram) -> self.post(to, self.id, datagram.duplicate()));
    }

    @Test
    @SuppressWarnings("ByteBufferBackingArray") // The mistake under test.
    void expectingAnArrayIsCaught() {
        assertSendCaught("send threw", LONG, (self, to, datagram) -> {
            self.post(to, self.id, ByteBuffer.wrap(datagram.array()));
        });
    }

    @Test
    void deliveringToTheWrongPeerIsCaught() {
        assertSendCaught("to \"c\" was answered by \"b\"", LONG, (self, to, datagram) -> {
            self.post(self.id.equals("a") ? "b" : to, self.id, MemoryNetwork.copy(datagram));
        });
    }

    @Test
    void keepingOnlyTheLatestDatagramIsCaught() {
        assertSendCaught("three quarters were lost", SHORT, (self, to, datagram) -> {
            ends.get(to).inbox.clear();
            self.post(to, self.id, MemoryNetwork.copy(datagram));
        });
    }

    @Test
    void idsThatDifferFromPeerToPeerAreCaught() {
        assertSendCaught("different ids, [a@b, a@c]", LONG, (self, to, datagram) -> {
            self.post(to.substring(0, 1), self.id.equals("a") ? "a@" + to : self.id, MemoryNetwork.copy(datagram));
        });
    }

    @Test
    void throwingForAnUnknownIdIsCaught() {
        assertSendCaught("to \"lightcone-check-nobody\"", LONG, (self, to, datagram) -> {
            self.post(ends.get(to).id, self.id, MemoryNetwork.copy(datagram));
        });
    }

    @Test
    void deliveringAnUnknownIdsDatagramToSomebodyIsCaught() {
        assertSendCaught("was answered by \"b\"", LONG, (self, to, datagram) -> {
            self.post(ends.containsKey(to) ? to : "b", self.id, MemoryNetwork.copy(datagram));
        });
    }

    @Test
    void breakingDownAfterAnUnknownIdIsCaught() {
        assertSendCaught("After datagrams to ids that nobody has", SHORT, (self, to, datagram) -> {
            if (!ends.containsKey(to)) {
                ends.remove(self.id);
            }
            self.post(to, self.id, MemoryNetwork.copy(datagram));
        });
    }

    @Test
    void flippingTheBufferIsCaught() {
        assertReceiveCaught("don't flip", LONG, (from, into) -> {
            into.flip();
            return from;
        });
    }

    @Test
    void aSenderThatIsNoIdIsCaught() {
        assertReceiveCaught("visible ASCII", LONG, (from, into) -> from == null ? null : "user " + from);
    }

    @Test
    void throwingWhenNothingWaitsIsCaught() {
        assertReceiveCaught("receive threw", LONG, (from, into) -> from.strip());
    }

    @Test
    void waitingALittleIsCaught() {
        assertReceiveCaught("receive waits", LONG, (from, into) -> {
            Thread.sleep(1);
            return from;
        });
    }

    @Test
    void waitingForEverIsCaughtAndLeavesTheThreadUninterrupted() {
        assertReceiveCaught("receive waits", SHORT, (from, into) -> {
            new CountDownLatch(1).await();
            return from;
        });

        assertThat(Thread.interrupted()).isFalse();
    }

    private void assertSendCaught(String complaint, Duration patience, Sender sender) {
        assertCaught(complaint, patience, id -> new MemoryNetwork(ends, id) {
            @Override
            public void send(String to, ByteBuffer datagram) {
                sender.send(this, to, datagram);
            }
        });
    }

    private void assertReceiveCaught(String complaint, Duration patience, Receiver receiver) {
        assertCaught(complaint, patience, id -> new MemoryNetwork(ends, id) {
            @Override
            public @Nullable String receive(ByteBuffer into) {
                try {
                    return receiver.receive(super.receive(into), into);
                } catch (InterruptedException e) {
                    Thread.currentThread().interrupt();
                    throw new IllegalStateException(e);
                }
            }
        });
    }

    private void assertCaught(String complaint, Duration patience, Function<String, MemoryNetwork> end) {
        assertThatThrownBy(() -> check(patience, end))
                .isExactlyInstanceOf(AssertionError.class)
                .hasMessageContaining(complaint);
    }

    private static void check(Duration patience, Function<String, MemoryNetwork> end) {
        List<MemoryNetwork> echoes = List.of(end.apply("b"), end.apply("c"));
        DatagramNetworkCheck.run(
                end.apply("a"), List.of("b", "c"), patience, () -> echoes.forEach(DatagramNetworkCheck::echo));
    }
}
