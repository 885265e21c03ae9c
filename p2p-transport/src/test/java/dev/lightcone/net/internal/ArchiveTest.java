package dev.lightcone.net.internal;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.file.Path;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.io.TempDir;

@Timeout(60)
class ArchiveTest {
    @Test
    void twoHundredFilesShareOneThreadAndAreWholeAfterClosing(@TempDir Path folder) throws IOException {
        Archive archive = new Archive();
        for (int i = 0; i < 200; i++) {
            OutputStream out = archive.create(folder.resolve("match-" + i));
            out.write(i);
            out.write(new byte[] {1, 2, 3}, 1, 2);
            if (i % 2 == 0) {
                out.close();
            }
        }
        assertThat(threads()).isOne();

        archive.close();

        for (int i = 0; i < 200; i++) {
            assertThat(folder.resolve("match-" + i)).hasBinaryContent(new byte[] {(byte) i, 2, 3});
        }
        assertThat(threads()).isZero();
        assertThat(archive.nextFailure()).isNull();
    }

    @Test
    void aStuckDiskBlocksNeitherWritingNorClosingAFileAndWhatWasAcceptedIsKept() throws IOException {
        ByteArrayOutputStream disk = new ByteArrayOutputStream();
        try (Archive archive = new Archive(file -> disk, 1000)) {
            synchronized (disk) {
                OutputStream out = archive.create(Path.of("match"));
                out.write(new byte[600]);
                assertThatThrownBy(() -> out.write(new byte[600])).hasMessageContaining("can't keep up");
                assertThatThrownBy(() -> out.write(1)).hasMessageContaining("can't keep up");
                out.close();
            }
        }

        assertThat(disk.size()).isEqualTo(600);
    }

    @Test
    void aFailureThatComesTooLateToBeThrownIsToldOnce(@TempDir Path folder) throws IOException {
        Archive archive = new Archive();
        archive.create(folder.resolve("gone/match")).close();

        archive.close();

        assertThat(archive.nextFailure()).contains("Can't write", "gone");
        assertThat(archive.nextFailure()).isNull();
    }

    private static long threads() {
        return Thread.getAllStackTraces().keySet().stream()
                .filter(thread -> thread.getName().equals("lightcone-archive"))
                .count();
    }
}
