package dev.lightcone.net.internal.port.driver;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.lightcone.MatchException;
import java.io.IOException;
import java.nio.channels.FileChannel;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class DriverDirectoryTest {
    @TempDir
    Path temporary;

    @Test
    void theNextStartSweepsWhatAKilledProcessLeftAndNothingElse() throws IOException {
        Path killed = leftBy("1-1-1");
        Path running = leftBy("2-2-2");
        Path starting = Files.createDirectory(temporary.resolve(DriverDirectory.PREFIX + "3-3-3"));
        Path unrelated = Files.createDirectory(temporary.resolve("lightcone-reports"));

        try (FileChannel lock =
                FileChannel.open(running.resolve(DriverDirectory.LOCK_FILE), StandardOpenOption.WRITE)) {
            lock.lock();
            try (DriverDirectory first = create();
                    DriverDirectory second = create();
                    Stream<Path> left = Files.list(temporary)) {
                assertThat(left)
                        .doesNotContain(killed)
                        .containsExactlyInAnyOrder(running, starting, unrelated, first.path(), second.path());
            }
        }
    }

    @Test
    void aFolderThatCannotBeWrittenIsExplained() {
        Path missing = temporary.resolve("missing");

        assertThatThrownBy(() -> DriverDirectory.create(missing, missing))
                .isInstanceOf(MatchException.class)
                .hasMessageContaining("java.io.tmpdir");
    }

    private DriverDirectory create() {
        return DriverDirectory.create(temporary.resolve("no shared memory"), temporary);
    }

    private Path leftBy(String process) throws IOException {
        Path folder = temporary.resolve(DriverDirectory.PREFIX + process);
        Files.write(Files.createDirectories(folder.resolve("driver")).resolve("cnc.dat"), new byte[1]);
        Files.write(folder.resolve(DriverDirectory.LOCK_FILE), new byte[1]);
        return folder;
    }
}
