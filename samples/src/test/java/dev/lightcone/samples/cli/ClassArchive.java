package dev.lightcone.samples.cli;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.File;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.lang.ProcessBuilder.Redirect;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.StringJoiner;
import java.util.spi.ToolProvider;

/**
 * The tests' class path, with the classes of a short match parsed once for all processes. That saves a quarter of the
 * processor time of each start. A JVM that can't write or use the archive loads its classes as usual.
 */
final class ClassArchive {
    private static final Path FOLDER = Path.of("target", "class-archive").toAbsolutePath();

    /** The JVM's options, up to the main class. */
    static final List<String> OPTIONS = create();

    private ClassArchive() {}

    private static List<String> create() {
        try {
            Path archive = Files.createDirectories(FOLDER).resolve("classes.jsa");
            Files.deleteIfExists(archive);
            String classPath = classPathOfJars();
            List<String> training = new ArrayList<>(Lab.JAVA);
            training.addAll(List.of(Shutdown.ADD_OPENS, "-XX:ArchiveClassesAtExit=" + archive, "-cp", classPath));
            training.addAll(List.of(Main.class.getName(), "host", "--headless", "--bot", "--players=1", "--ticks=1"));
            training.addAll(List.of("--bind=127.0.0.1", "--unlisted", "--port=" + Lab.freePort()));
            new ProcessBuilder(training)
                    .redirectErrorStream(true)
                    .redirectOutput(Redirect.DISCARD)
                    .start()
                    .onExit()
                    .join();
            return List.of("-XX:SharedArchiveFile=" + archive, "-Xlog:cds*=off", "-cp", classPath);
        } catch (IOException failure) {
            throw new UncheckedIOException(failure);
        }
    }

    /** A JVM archives no class path that has a folder. */
    private static String classPathOfJars() {
        StringJoiner jars = new StringJoiner(File.pathSeparator);
        String[] entries = System.getProperty("java.class.path").split(File.pathSeparator, -1);
        for (int index = 0; index < entries.length; index++) {
            String jar = entries[index];
            if (!jar.isEmpty() && Files.isDirectory(Path.of(jar))) {
                jar = FOLDER.resolve(index + ".jar").toString();
                int status = ToolProvider.findFirst("jar")
                        .orElseThrow()
                        .run(System.out, System.err, "-c0Mf", jar, "-C", entries[index], ".");
                assertThat(status)
                        .as("the status of packing %s", entries[index])
                        .isZero();
            }
            if (!jar.isEmpty()) {
                jars.add(jar);
            }
        }
        return jars.toString();
    }
}
