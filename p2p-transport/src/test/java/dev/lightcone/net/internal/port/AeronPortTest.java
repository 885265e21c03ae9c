package dev.lightcone.net.internal.port;

import static java.util.concurrent.TimeUnit.DAYS;
import static java.util.concurrent.TimeUnit.MILLISECONDS;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import dev.lightcone.internal.wire.Wire;
import dev.lightcone.net.internal.port.driver.DriverDirectory;
import dev.lightcone.net.internal.port.driver.EmbeddedDriver;
import io.aeron.protocol.DataHeaderFlyweight;
import io.aeron.protocol.SetupFlyweight;
import java.io.IOException;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.nio.ByteBuffer;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.List;
import java.util.Objects;
import java.util.Set;
import java.util.SplittableRandom;
import java.util.function.Supplier;
import java.util.stream.Stream;
import org.agrona.concurrent.UnsafeBuffer;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** Real drivers and sockets on loopback. The ports are handed a virtual time, so no test waits for a timer. */
class AeronPortTest {
    private static final InetAddress LOOPBACK = InetAddress.getLoopbackAddress();

    private final List<End> ends = new ArrayList<>();
    private final SplittableRandom random = new SplittableRandom(1);
    private final UnsafeBuffer message = new UnsafeBuffer(new byte[DatagramPort.MAX_DATAGRAM_BYTES]);
    private long nowNs;

    /** A port whose outgoing datagrams a test can watch and drop. */
    private final class End {
        final AeronPort port;
        final Sockets socket;
        final InetSocketAddress address;
        final BitSet received = new BitSet();
        final List<End> neighbours = new ArrayList<>();
        final List<byte[]> sent = new ArrayList<>();
        int deliveries;
        long uncountedNs;
        boolean isCut;
        boolean isMeantToFail;

        End(int portNumber, Impairment impairment) {
            this(portNumber, impairment, DriverDirectory::create);
        }

        End(int portNumber, Impairment impairment, Supplier<DriverDirectory> directory) {
            socket = bind(portNumber);
            Line watched = (datagram, to) -> {
                byte[] bytes = new byte[datagram.remaining()];
                datagram.get(datagram.position(), bytes);
                sent.add(bytes);
                if (!isCut) {
                    socket.send(datagram, to);
                }
            };
            port = new AeronPort(
                    socket, new ImpairedLine(watched, impairment, random.split()), directory, random.split());
            address = new InetSocketAddress(LOOPBACK, port.localPort());
            ends.add(this);
        }

        End() {
            this(0, Impairment.NONE);
        }

        void poll() {
            port.poll(nowNs - uncountedNs, (from, buffer, offset, length) -> {
                received.set(buffer.getInt(offset));
                deliveries++;
            });
            neighbours.forEach(neighbour -> port.keepStreams(neighbour.address));
            port.flush();
        }

        void send(End to, int number, int length) {
            message.putInt(0, number);
            message.putByte(4, (byte) 1);
            port.send(to.address, message, 0, length);
        }
    }

    @AfterEach
    void noDriverReportedAnError() {
        List<EmbeddedDriver> drivers = ends.stream()
                .filter(end -> !end.isMeantToFail)
                .map(end -> end.port.driver())
                .filter(Objects::nonNull)
                .toList();
        ends.forEach(end -> end.port.close());
        assertThat(drivers).allSatisfy(driver -> assertThat(driver.firstError()).isNull());
        assertThat(ends)
                .allSatisfy(end -> assertThat(end.port.warning().isPresent())
                        .as("%s", end.port.warning())
                        .isEqualTo(end.isMeantToFail));
    }

    @Test
    void neighboursStreamThroughAeronWithNoThreadAndLeaveNoFiles() {
        Set<Thread> threads = Thread.getAllStackTraces().keySet();
        End a = new End();
        End b = new End();
        connect(a, b);

        exchange(a, b, 100);

        assertThat(b.received.cardinality()).isEqualTo(100);
        assertThat(b.port.streamedDatagrams()).isEqualTo(100);
        assertThat(Thread.getAllStackTraces().keySet()).isSubsetOf(threads);
        Path directory = a.port.driver().directory();
        assertThat(directory).exists();
        a.port.close();
        assertThat(directory).doesNotExist();
    }

    @Test
    void aStreamedMessageOfAnyLengthCostsNineBytesMoreAndArrivesAsItWas() {
        End a = new End();
        End b = new End();
        connect(a, b);

        for (int length : new int[] {1, 22, 23, 24, 31, 32, 33, 200, DatagramPort.MAX_DATAGRAM_BYTES}) {
            byte[] bytes = new byte[length];
            random.nextBytes(bytes);
            a.sent.clear();
            a.port.send(b.address, new UnsafeBuffer(bytes), 0, length);
            a.port.flush();
            List<byte[]> arrived = new ArrayList<>();
            for (int i = 0; i < 100_000 && arrived.isEmpty(); i++) {
                b.port.poll(
                        nowNs,
                        (from, buffer, offset, got) -> arrived.add(Wire.bytes(it -> it.wrap(buffer, offset, got))));
            }

            assertThat(a.sent)
                    .singleElement()
                    .satisfies(sent -> assertThat(sent).hasSize(length + 9));
            assertThat(arrived).containsExactly(bytes);
        }
        assertThat(b.port.streamedDatagrams()).isEqualTo(9);
    }

    @Test
    void idleStreamsSendNothingAndStayOpen() {
        End a = new End();
        End b = new End();
        connect(a, b);
        a.sent.clear();
        run(30_000, 50);
        assertThat(a.sent).isEmpty();

        exchange(a, b, 10);
        assertThat(b.port.streamedDatagrams()).isEqualTo(10);
    }

    @Test
    void reorderingLosesNothingAcrossManyTerms() {
        End a = new End(0, new Impairment(Duration.ofMillis(5), Duration.ofMillis(10), 0));
        End b = new End();
        connect(a, b);

        sendBulk(a, b, 3000);

        assertThat(b.deliveries).isEqualTo(3000).isEqualTo(b.received.cardinality());
    }

    @Test
    void underLossEveryDatagramThatTheNetworkCarriesArrivesAndTheWindowKeepsMoving() {
        End a = new End(0, new Impairment(Duration.ofMillis(5), Duration.ZERO, 0.1));
        End b = new End(0, new Impairment(Duration.ofMillis(5), Duration.ZERO, 0.1));
        connect(a, b);
        a.sent.clear();

        sendBulk(a, b, 5000);

        long carried =
                a.sent.stream().filter(datagram -> datagram.length > 1000).count();
        assertThat(carried).isBetween(4300L, 4700L);
        assertThat((long) b.deliveries).isEqualTo(carried);
        assertThat(b.port.streamedDatagrams()).isGreaterThanOrEqualTo(carried);
    }

    @Test
    void aStreamWhoseWholeWindowWasLostHoldsNothingBackAndResumes() {
        End a = new End();
        End b = new End();
        connect(a, b);
        a.isCut = true;
        for (int i = 0; i < 400; i++) {
            a.send(b, 5000, 1000);
            run(1, 1);
        }
        a.isCut = false;

        exchange(a, b, 1200);

        assertThat(b.received.cardinality()).isEqualTo(1200);
        long streamed = b.port.streamedDatagrams();
        exchange(a, b, 10);
        assertThat(b.port.streamedDatagrams()).isEqualTo(streamed + 10);
    }

    @Test
    void aBurstBeyondTheWindowArrivesAtOnceAndInOrder() {
        End a = new End();
        End b = new End();
        connect(a, b);
        a.sent.clear();

        for (int i = 0; i < 150; i++) {
            a.send(b, i, 1076);
        }
        run(2, 1);

        assertThat(b.received.cardinality()).isEqualTo(150);
        assertThat(b.port.streamedDatagrams()).isBetween(100L, 149L);
        assertThat(a.sent.stream().filter(it -> it.length > 1000).map(it -> it.length == 1076))
                .as("whether each was plain")
                .isSorted();
    }

    @Test
    void aPauseOfDaysGoesUnnoticed() {
        End a = new End();
        End b = new End();
        connect(a, b);
        nowNs += DAYS.toNanos(3);

        exchange(a, b, 10);

        assertThat(b.port.streamedDatagrams()).isEqualTo(10);
    }

    @ParameterizedTest
    @ValueSource(booleans = {true, false})
    void aSleeperWhoseStreamsWereDroppedStreamsAgainWhetherOrNotItsClockCountedTheSleep(boolean isCounted) {
        End awake = new End();
        End sleeper = new End();
        connect(awake, sleeper);
        ends.remove(sleeper);
        awake.neighbours.clear();
        run(60_000, 50);
        sleeper.uncountedNs = isCounted ? 0 : MILLISECONDS.toNanos(60_000);
        ends.add(sleeper);
        awake.neighbours.add(sleeper);

        exchange(awake, sleeper, 600);
        exchange(sleeper, awake, 600);

        assertThat(List.of(awake.deliveries, sleeper.deliveries)).containsOnly(600);
        assertThat(awake.port.streamedDatagrams()).isGreaterThan(300);
        assertThat(sleeper.port.streamedDatagrams()).isGreaterThan(300);
    }

    @Test
    void aNeighbourRestartedOnItsPortIsHeardAtOnceAndSoonStreamsAgain() {
        End a = new End();
        End old = new End();
        connect(a, old);
        old.port.close();
        ends.remove(old);
        End b = new End(old.address.getPort(), Impairment.NONE);
        b.neighbours.add(a);

        exchange(a, b, 600);
        exchange(b, a, 600);

        assertThat(List.of(a.deliveries, b.deliveries)).containsOnly(600);
        assertThat(a.port.streamedDatagrams()).isGreaterThan(300);
        assertThat(b.port.streamedDatagrams()).isGreaterThan(300);
    }

    @Test
    void streamsThatAreNoLongerKeptFreeTheirFilesAndCanOpenAgain() throws IOException {
        End a = new End();
        End b = new End();
        connect(a, b);
        assertThat(logFiles(a)).isEqualTo(2);
        a.neighbours.clear();
        run(15_000, 20);
        assertThat(logFiles(a)).isZero();

        a.neighbours.add(b);
        exchange(b, a, 500);
        assertThat(a.deliveries).isEqualTo(500);
        assertThat(a.port.streamedDatagrams()).isGreaterThan(200);
    }

    @Test
    void aStrangersAeronFramesMapNothingAndDrawNoAnswer() throws IOException {
        End stranger = new End();
        End target = new End();
        stranger.neighbours.add(target);
        run(1000, 10);

        assertThat(stranger.sent).isNotEmpty();
        assertThat(target.sent).isEmpty();
        assertThat(logFiles(target)).isZero();
    }

    @Test
    void forgedFramesFromANeighboursAddressNeitherEndItsStreamNorShutItOut() throws IOException {
        End a = new End();
        End b = new End();
        connect(a, b);
        int sessionId = new SetupFlyweight(new UnsafeBuffer(a.sent.get(0))).sessionId();
        DataHeaderFlyweight end =
                new DataHeaderFlyweight(DataHeaderFlyweight.createDefaultHeader(sessionId, Frames.STREAM_ID, 0));
        end.flags(DataHeaderFlyweight.BEGIN_END_AND_EOS_FLAGS);
        DataHeaderFlyweight leap =
                new DataHeaderFlyweight(DataHeaderFlyweight.createDefaultHeader(sessionId, Frames.STREAM_ID, 0));
        leap.termOffset(4096);
        SetupFlyweight huge = new SetupFlyweight(new UnsafeBuffer(a.sent.get(0).clone()));
        huge.sessionId(sessionId + 1).termLength(1 << 30);
        for (UnsafeBuffer forged : List.of(end, leap, huge)) {
            a.port.sendPlain(b.address, forged, 0, forged.capacity());
        }

        exchange(a, b, 100);

        assertThat(b.deliveries).isEqualTo(100);
        assertThat(b.port.streamedDatagrams()).isGreaterThan(70);
        assertThat(b.port.rejectedDatagrams()).isEqualTo(2);
        assertThat(logFiles(b)).isEqualTo(2);
    }

    @Test
    void aHandlersExceptionReachesTheCaller() {
        End a = new End();
        End b = new End();
        connect(a, b);
        a.send(b, 1, 100);
        a.port.flush();

        assertThatThrownBy(() -> {
                    for (int i = 0; i < 100_000; i++) {
                        b.port.poll(nowNs, (from, buffer, offset, length) -> {
                            throw new IllegalStateException("from the game");
                        });
                    }
                })
                .hasMessage("from the game");
    }

    @Test
    void aPortWhoseDriverCannotStartWarnsAndTalksInPlainDatagrams(@TempDir Path folder) {
        Path missing = folder.resolve("missing");
        End a = new End();
        End b = new End(0, Impairment.NONE, () -> DriverDirectory.create(missing, missing));
        b.isMeantToFail = true;
        connect(a, b);

        sendBulk(a, b, 500);
        sendBulk(b, a, 500);

        assertThat(List.of(a.deliveries, b.deliveries)).containsOnly(500);
        assertThat(b.port.warning().orElseThrow()).contains("plain datagrams", missing.toString(), "java.io.tmpdir");
    }

    @ParameterizedTest
    @ValueSource(strings = {"publications", "images"})
    void aPortThatCannotMapAStreamGivesUpItsDriverAndItsOldNeighbourStillSendsBulk(String kind) {
        End a = new End();
        End b = new End();
        connect(a, b);
        exchange(a, b, 1);
        Path directory = b.port.driver().directory();
        Path logs = directory.resolve("driver").resolve(kind);
        assumeTrue(logs.toFile().renameTo(directory.resolve("moved").toFile()), "mapped files can't be moved here");
        b.isMeantToFail = true;

        connect(new End(), b);
        sendBulk(a, b, 3000);
        sendBulk(b, a, 3000);

        assertThat(List.of(a.received.cardinality(), b.received.cardinality())).containsOnly(3000);
        assertThat(b.port.warning().orElseThrow()).contains("Can't create Aeron's files");
        assertThat(directory).doesNotExist();
    }

    @Test
    void anErrorThatTheDriverOnlyReportsCostsTheStreamsAndNothingElse() {
        End a = new End();
        End b = new End();
        connect(a, b);
        a.isMeantToFail = true;
        a.port.driver().requestPublication(new SetupFlyweight(new UnsafeBuffer(a.sent.get(0))).sessionId());
        run(200, 10);

        exchange(a, b, 100);

        assertThat(b.deliveries).isEqualTo(100);
        assertThat(a.port.warning().orElseThrow()).contains("The Aeron driver");
    }

    @Test
    void onePortStreamsFromSixtyThreeNeighbours() {
        End hub = new End();
        End model = new End();
        model.neighbours.add(hub);
        run(200, 10);
        byte[] setup = model.sent.get(0);
        List<Sockets> spokes = Stream.generate(() -> bind(0)).limit(63).toList();
        try {
            for (Sockets spoke : spokes) {
                hub.port.keepStreams(new InetSocketAddress(LOOPBACK, spoke.port()));
                spoke.send(ByteBuffer.wrap(setup), hub.address);
            }
            run(500, 10);
            DataHeaderFlyweight frame = new DataHeaderFlyweight(new UnsafeBuffer(new byte[64]));
            frame.putBytes(
                    0,
                    DataHeaderFlyweight.createDefaultHeader(
                            new SetupFlyweight(new UnsafeBuffer(setup)).sessionId(), Frames.STREAM_ID, 0),
                    0,
                    32);
            frame.frameLength(64);
            spokes.forEach(spoke -> spoke.send(ByteBuffer.wrap(frame.byteArray()), hub.address));
            run(50, 10);

            assertThat(hub.port.streamedDatagrams()).isEqualTo(63);
        } finally {
            spokes.forEach(Sockets::close);
        }
    }

    private static Sockets bind(int port) {
        return Sockets.bind(new InetSocketAddress(port), LocalAddresses.OF_THIS_MACHINE);
    }

    private void connect(End a, End b) {
        a.neighbours.add(b);
        b.neighbours.add(a);
        run(1000, 5);
    }

    private void exchange(End from, End to, int count) {
        for (int i = 0; i < count; i++) {
            from.send(to, i, 200);
            run(1, 1);
        }
        run(20, 1);
    }

    /** Slowly enough for a window that keeps moving to take it all, even if a status message is lost. */
    private void sendBulk(End from, End to, int count) {
        for (int sent = 0; sent < count; sent++) {
            from.send(to, sent, 1076);
            run(4, 4);
        }
        run(100, 1);
    }

    private void run(int ms, int stepMs) {
        for (int i = 0; i < ms; i += stepMs) {
            nowNs += MILLISECONDS.toNanos(stepMs);
            ends.forEach(End::poll);
        }
    }

    private static long logFiles(End end) throws IOException {
        try (Stream<Path> files = Files.walk(end.port.driver().directory())) {
            return files.filter(file -> file.toString().endsWith(".logbuffer")).count();
        }
    }
}
