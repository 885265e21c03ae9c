package dev.lightcone.net.internal.port;

import static java.util.concurrent.TimeUnit.MILLISECONDS;
import static org.assertj.core.api.Assertions.assertThat;

import com.code_intelligence.jazzer.api.FuzzedDataProvider;
import com.code_intelligence.jazzer.junit.FuzzTest;
import dev.lightcone.internal.codecs.transport.DatagramKind;
import dev.lightcone.internal.codecs.transport.ShortFrameEncoder;
import dev.lightcone.net.internal.port.driver.DriverClock;
import dev.lightcone.net.internal.port.driver.DriverDirectory;
import dev.lightcone.net.internal.port.driver.EmbeddedDriver;
import io.aeron.logbuffer.FrameDescriptor;
import io.aeron.protocol.DataHeaderFlyweight;
import io.aeron.protocol.HeaderFlyweight;
import io.aeron.protocol.SetupFlyweight;
import io.aeron.protocol.StatusMessageFlyweight;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.nio.ByteBuffer;
import org.agrona.BitUtil;
import org.agrona.BufferUtil;
import org.agrona.concurrent.UnsafeBuffer;
import org.junit.jupiter.api.AfterAll;

/** Whatever comes from a neighbour's address, the real driver behind the guard reports no error. */
class FrameFuzzTest {
    private static final InetSocketAddress NEIGHBOUR = new InetSocketAddress(InetAddress.getLoopbackAddress(), 1);
    private static final int SESSION_ID = 7;

    // Starting a driver for each input would be too slow. It has no socket, and what it sends goes nowhere.
    private static final ByteBuffer received = BufferUtil.allocateDirectAligned(2048, BitUtil.CACHE_LINE_LENGTH);
    private static final DriverClock clock = new DriverClock(System::nanoTime);
    private static final Neighbours neighbours =
            new Neighbours((datagram, to) -> {}, clock, () -> (long) SESSION_ID << 32);
    private static final FrameGuard guard = new FrameGuard(received, neighbours);
    private static final EmbeddedDriver driver = new EmbeddedDriver(
            DriverDirectory.create(), Frames.SHAPE, clock, neighbours::onPublicationFrames, neighbours::onImageStatus);
    private static long nowNs;

    private int position;

    @AfterAll
    static void closeDriver() {
        driver.close();
    }

    @FuzzTest(maxDuration = "10m")
    void noFrameHarmsTheDriver(FuzzedDataProvider data) {
        position = 0;
        while (data.remainingBytes() > 0) {
            nowNs += MILLISECONDS.toNanos(data.consumeInt(0, 100));
            clock.advanceTo(nowNs);
            neighbours.keep(NEIGHBOUR, driver);
            neighbours.upkeep();
            driver.upkeep();
            int length = writePlausibleFrame(data);
            for (int damage = data.consumeInt(0, 3); damage > 0; damage--) {
                received.put(data.consumeInt(0, 127), data.consumeByte());
            }
            int claimed = data.consumeBoolean() ? length : data.consumeInt(0, received.capacity());
            guard.onDatagram(NEIGHBOUR, claimed, clock.nanoTime(), (from, buffer, offset, delivered) -> {
                assertThat(delivered).isBetween(0, claimed);
                buffer.boundsCheck(offset, delivered);
            });
            assertThat(driver.firstError()).isNull();
        }
    }

    private int writePlausibleFrame(FuzzedDataProvider data) {
        UnsafeBuffer buffer = new UnsafeBuffer(received);
        buffer.setMemory(0, buffer.capacity(), (byte) 0);
        position = Math.max(0, position + FrameDescriptor.FRAME_ALIGNMENT * data.consumeInt(-64, 4096));
        int termId = position / Frames.TERM_LENGTH;
        int termOffset = position % Frames.TERM_LENGTH;
        switch (data.consumeInt(0, 4)) {
            case 0 -> {
                SetupFlyweight setup = new SetupFlyweight(buffer);
                setup.sessionId(data.consumeInt(0, 255))
                        .streamId(Frames.STREAM_ID)
                        .activeTermId(termId)
                        .termOffset(termOffset);
                setup.termLength(Frames.TERM_LENGTH).mtuLength(Frames.MTU).headerType(HeaderFlyweight.HDR_TYPE_SETUP);
                return SetupFlyweight.HEADER_LENGTH;
            }
            case 1 -> {
                StatusMessageFlyweight status = new StatusMessageFlyweight(buffer);
                status.sessionId(SESSION_ID).streamId(Frames.STREAM_ID).receiverWindowLength(Frames.WINDOW_BYTES);
                status.headerType(HeaderFlyweight.HDR_TYPE_SM);
                return StatusMessageFlyweight.HEADER_LENGTH;
            }
            case 2 -> {
                new ShortFrameEncoder()
                        .wrap(buffer, 0)
                        .position(position / FrameDescriptor.FRAME_ALIGNMENT)
                        .head()
                        .sessionId(data.consumeInt(0, 255))
                        .kind(DatagramKind.SHORT_FRAME);
                return data.consumeInt(0, Frames.MTU);
            }
            default -> {
                boolean isPadding = data.consumeInt(0, 7) == 0;
                int frameLength = isPadding ? Frames.TERM_LENGTH - termOffset : data.consumeInt(0, Frames.MTU);
                DataHeaderFlyweight frame = new DataHeaderFlyweight(buffer);
                frame.sessionId(data.consumeInt(0, 255))
                        .streamId(Frames.STREAM_ID)
                        .termId(termId)
                        .termOffset(termOffset);
                frame.flags(DataHeaderFlyweight.BEGIN_AND_END_FLAGS).frameLength(frameLength);
                frame.headerType(isPadding ? HeaderFlyweight.HDR_TYPE_PAD : HeaderFlyweight.HDR_TYPE_DATA);
                int aligned = BitUtil.align(frameLength, FrameDescriptor.FRAME_ALIGNMENT);
                return isPadding
                        ? DataHeaderFlyweight.HEADER_LENGTH
                        : Math.max(DataHeaderFlyweight.HEADER_LENGTH, aligned);
            }
        }
    }
}
