package dev.lightcone.internal.simulation.faults;

import dev.lightcone.internal.Storage;
import java.io.BufferedOutputStream;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.OutputStream;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/** The files of a trial. They stay in memory, and hold only what was flushed, as after a crash. */
final class Disk implements Storage {
    static final Path REFEREE_FOLDER = Path.of("simulated disk", "referee");

    /** Does something with a real file, which is deleted afterwards. */
    interface Use {
        void of(Path file) throws IOException;
    }

    private final Map<Path, ByteArrayOutputStream> files = new HashMap<>();

    /** Returns where one process of a machine records. */
    static Path replayOf(Machine machine, int process) {
        return Path.of("simulated disk", machine.address() + "-" + process + ".lcr");
    }

    static void withRealFile(byte[] content, Use use) {
        try {
            Path file = Files.createTempFile("lightcone-simulation", null);
            try {
                use.of(Files.write(file, content));
            } finally {
                Files.deleteIfExists(file);
            }
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    @Override
    public OutputStream create(Path file) {
        ByteArrayOutputStream content = new ByteArrayOutputStream();
        files.put(file, content);
        return new BufferedOutputStream(content);
    }

    /** Returns no bytes if there is no such file. */
    byte[] read(Path file) {
        return files.getOrDefault(file, new ByteArrayOutputStream()).toByteArray();
    }

    List<Path> list(Path folder) {
        return files.keySet().stream().filter(file -> file.startsWith(folder)).toList();
    }
}
