package dev.lightcone.samples.docs;

import static org.assertj.core.api.Assertions.assertThat;

import dev.lightcone.Game;
import dev.lightcone.internal.codecs.wire.MessageHeaderDecoder;
import java.io.File;
import java.io.IOException;
import java.net.URISyntaxException;
import java.nio.file.FileSystem;
import java.nio.file.FileSystems;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.spi.ToolProvider;
import java.util.stream.Stream;
import org.agrona.DirectBuffer;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;

/** The determinism check's second JVM finds the game, however the first was launched. */
class SecondJvmTest {
    private static final String OPENS = "--add-opens=java.base/jdk.internal.misc=";
    private static final String MAIN = "game.Counter";

    @TempDir
    static Path temporary;

    private static Path folder;
    private static String source;

    @BeforeAll
    static void buildTheGame() throws Exception {
        folder = Files.createDirectories(temporary.resolve("a game"));
        source = Files.readString(Path.of("src/test/java/dev/lightcone/samples/docs/Counter.java"))
                .replace(Counter.class.getPackageName(), "game");
        Path lightcone = folder.resolve("lib/lightcone.jar");
        Path agrona = folder.resolve("lib/agrona.jar");
        // The classes come from folders or from jars, whose manifests name other modules, as the build's phase has it.
        write("named/META-INF/MANIFEST.MF", "Automatic-Module-Name: lightcone\n");
        pack(lightcone, folder.resolve("named"), classesOf(Game.class), classesOf(MessageHeaderDecoder.class));
        Files.copy(classesOf(DirectBuffer.class), agrona);

        Path classes = folder.resolve("classes");
        write("classes/game/start.txt", "7");
        compile(
                "-p",
                folder.resolve("lib"),
                "-d",
                classes,
                write("src/game/Counter.java", source),
                write("src/module-info.java", "module game { requires lightcone; }"));
        write("manifest/META-INF/MANIFEST.MF", "Main-Class: " + MAIN + "\nAdd-Opens: java.base/jdk.internal.misc\n");
        pack(folder.resolve("fat.jar"), folder.resolve("manifest"), classes, lightcone, agrona);
    }

    @ParameterizedTest
    @EnumSource
    void fromASingleSourceFile(Jdk jdk) throws Exception {
        write(jdk + "/Counter.java", source.replace("package game;", ""));

        assertChecks(jdk, OPENS + "ALL-UNNAMED", "-cp", "lib/*", jdk + "/Counter.java");
    }

    @Test
    void fromATreeOfSourcesAndResources() throws Exception {
        write("tree/game/Counter.java", source.replace("Abroad.bonus()", "game.far.Bonus.of()"));
        write(
                "tree/game/far/Bonus.java",
                "package game.far; public class Bonus { public static int of() { return 5; } }");
        write("tree/game/start.txt", "7");

        assertChecks(Jdk.JAVA_25, OPENS + "ALL-UNNAMED", "-cp", "lib/*", "tree/game/Counter.java", "start.txt");
    }

    @ParameterizedTest
    @EnumSource
    void fromAFatJar(Jdk jdk) throws Exception {
        assertChecks(jdk, "-jar", "fat.jar", "start.txt");
    }

    @ParameterizedTest
    @EnumSource
    void fromTheModulePath(Jdk jdk) throws Exception {
        String modulePath = "classes" + File.pathSeparator + "lib";

        assertChecks(jdk, OPENS + "org.agrona", "-p", modulePath, "-m", "game/" + MAIN, "start.txt");
    }

    /** Build tools run the tests of a module in this way. */
    @Test
    void fromAPatchOfAModule() throws Exception {
        Path module = Files.createDirectory(folder.resolve("bare"));
        Files.copy(folder.resolve("classes/module-info.class"), module.resolve("module-info.class"));
        String modulePath = "bare" + File.pathSeparator + "lib";

        assertChecks(
                Jdk.RUNNING,
                OPENS + "org.agrona",
                "-p",
                modulePath,
                "--patch-module",
                "game=classes",
                "--add-modules",
                "game",
                MAIN);
    }

    private static void assertChecks(Jdk jdk, String... arguments) throws Exception {
        Path scratch = Files.createTempDirectory(folder, "scratch");
        List<String> all = new ArrayList<>(List.of("-Djava.io.tmpdir=" + scratch));
        all.addAll(List.of(arguments));

        assertThat(jdk.run(folder, "java", all, 0))
                .containsSubsequence("passed", "failed at tick 20: ", "Seen in a second JVM")
                .doesNotContain("Error", "Exception");
        assertThat(scratch).isEmptyDirectory();
    }

    private static Path write(String name, String text) throws IOException {
        Files.createDirectories(folder.resolve(name).getParent());
        return Files.writeString(folder.resolve(name), text);
    }

    private static void compile(Object... arguments) {
        String[] words = Stream.concat(Stream.of("-proc:none", "--release", "17"), Stream.of(arguments))
                .map(Object::toString)
                .toArray(String[]::new);
        assertThat(ToolProvider.findFirst("javac").orElseThrow().run(System.out, System.err, words))
                .isZero();
    }

    /** Merges folders and jars into a jar that is no explicit module. Of two files with one name, the first stays. */
    private static void pack(Path jar, Path... parts) throws IOException {
        Files.createDirectories(jar.getParent());
        try (FileSystem packed = FileSystems.newFileSystem(jar, Map.of("create", "true"))) {
            for (Path part : parts) {
                try (FileSystem zip = Files.isDirectory(part) ? null : FileSystems.newFileSystem(part)) {
                    copy(zip == null ? part : zip.getPath("/"), packed.getPath("/"));
                }
            }
        }
    }

    private static void copy(Path from, Path to) throws IOException {
        try (Stream<Path> files = Files.walk(from)) {
            for (Path file : files.filter(Files::isRegularFile).toList()) {
                Path copy = to.resolve(from.relativize(file).toString());
                if (!Files.exists(copy) && !copy.endsWith("module-info.class")) {
                    Files.createDirectories(copy.getParent());
                    Files.copy(file, copy);
                }
            }
        }
    }

    private static Path classesOf(Class<?> member) throws URISyntaxException {
        return Path.of(
                member.getProtectionDomain().getCodeSource().getLocation().toURI());
    }
}
