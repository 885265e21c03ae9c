package dev.lightcone.net.internal;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.file.Path;
import java.util.SplittableRandom;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.io.TempDir;

@Timeout(60)
class BackgroundWriterTest {
    @Test
    void everythingWrittenIsInTheFileAfterClosingAndTheThreadIsGone(@TempDir Path folder) throws IOException {
        byte[] bytes = new byte[1_000_000];
        new SplittableRandom(1).nextBytes(bytes);
        Path file = folder.resolve("new folder/match.lcr");

        try (OutputStream out = Environments.storage().create(file)) {
            out.write(bytes[0]);
            out.write(bytes, 1, 99);
            out.write(bytes, 100, bytes.length - 100);
        }

        assertThat(file).hasBinaryContent(bytes);
        assertThat(Thread.getAllStackTraces().keySet())
                .noneMatch(thread -> thread.getName().equals("lightcone-writer"));
    }

    @Test
    void aStuckDiskNeverBlocksTheCallerAndWhatWasAcceptedIsKept() {
        ByteArrayOutputStream disk = new ByteArrayOutputStream();
        BackgroundWriter writer = new BackgroundWriter(disk, 1 << 20);
        int[] accepted = {0};
        synchronized (disk) {
            assertThatThrownBy(() -> {
                        for (; accepted[0] < 2 << 20; accepted[0] += 1000) {
                            writer.write(new byte[1000]);
                        }
                    })
                    .hasMessageContaining("can't keep up");
        }

        assertThatThrownBy(writer::close).isInstanceOf(IOException.class);
        assertThat(disk.size()).isEqualTo(accepted[0]).isGreaterThan(900_000);
    }

    @Test
    void aFailedWriteSurfacesLater() throws IOException {
        OutputStream closedDisk = OutputStream.nullOutputStream();
        closedDisk.close();
        BackgroundWriter writer = new BackgroundWriter(closedDisk, 1 << 20);
        writer.write(1);

        assertThatThrownBy(writer::close).isInstanceOf(IOException.class);
    }
}
