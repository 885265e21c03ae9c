package dev.lightcone.internal.determinism;

import dev.lightcone.GameFactory;
import dev.lightcone.Setup;
import dev.lightcone.internal.setup.SetupCodec;
import java.io.BufferedInputStream;
import java.io.BufferedOutputStream;
import java.io.IOException;
import java.io.NotSerializableException;
import java.io.ObjectInputStream;
import java.io.ObjectOutputStream;
import java.io.OutputStream;
import java.nio.charset.Charset;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Set;
import java.util.concurrent.TimeUnit;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Plays the script in a new process that differs from this one in all the ways that a player's might.
 *
 * <p>The two talk through a private temporary folder, by Java serialization, since nothing else carries a lambda.
 */
public final class SecondJvm {
    private static final List<String> FLAGS = List.of(
            "--add-opens=java.base/jdk.internal.misc=ALL-UNNAMED",
            "-XX:+IgnoreUnrecognizedVMOptions",
            "-XX:TieredStopAtLevel=1",
            // Math.sin and its kin then give the last bits that they give on a processor without these intrinsics.
            "-XX:+UnlockDiagnosticVMOptions",
            "-XX:-UseLibmIntrinsic",
            "-Duser.language=tr",
            "-Duser.country=TR",
            "-Duser.timezone=Pacific/Chatham");

    private static final String JOB = "job";
    private static final String RESULT = "result";
    private static final String OUTPUT = "output";
    private static final String ARGUMENTS = "arguments";
    private static final String CLASSES = "classes";
    private static final int SAME_SET_ORDER = 3;
    private static final int MAX_LAUNCHES = 20;
    private static final int PATIENCE_MINUTES = 10;

    private SecondJvm() {}

    /** Runs in the second JVM. Takes the folder, and the {@link #setOrder} to avoid. */
    public static void main(String[] args) throws IOException, ClassNotFoundException {
        if (setOrder().equals(args[1])) {
            System.exit(SAME_SET_ORDER);
        }
        Path folder = Path.of(args[0]);
        Object[] job = (Object[]) read(folder.resolve(JOB));
        Setup setup = SetupCodec.decode((byte[]) job[0]);
        Difference difference = new Reruns(setup, (GameFactory<?>) job[1], (Script) job[2], (Trace) job[3]).inOrder();
        write(folder.resolve(RESULT), difference == null ? "equal" : difference.withoutCause());
        System.exit(0);
    }

    static @Nullable Difference run(Path javaHome, Setup setup, GameFactory<?> factory, Script script, Trace trace)
            throws IOException, InterruptedException, ClassNotFoundException {
        Path folder = Files.createTempDirectory("lightcone-determinism");
        try {
            Object[] job = {SetupCodec.encode(setup), factory, script, trace};
            ClassCopies.write(write(folder.resolve(JOB), job), folder.resolve(CLASSES));
            writeArguments(folder, factory.getClass().getClassLoader());
            // Set.of picks its direction at each launch. Insisting on the other one makes a toss-up a sure catch.
            int status = SAME_SET_ORDER;
            for (int launch = 1; status == SAME_SET_ORDER && launch <= MAX_LAUNCHES; launch++) {
                status = launch(javaHome, folder, launch < MAX_LAUNCHES ? setOrder() : "any");
            }
            if (status != 0 || !Files.exists(folder.resolve(RESULT))) {
                throw new IOException("it exited with status " + status + ":\n"
                        + new String(Files.readAllBytes(folder.resolve(OUTPUT)), nativeCharset()));
            }
            return read(folder.resolve(RESULT)) instanceof Difference difference ? difference : null;
        } catch (NotSerializableException e) {
            throw new IllegalArgumentException(
                    "the factory can't go to a second JVM, since it holds a " + e.getMessage()
                            + "; use a constructor reference, and pass the rest in the setup's settings",
                    e);
        } finally {
            delete(folder);
        }
    }

    /** They go in a file, since a class path can exceed the length of a command line. */
    private static void writeArguments(Path folder, ClassLoader gameLoader) throws IOException {
        List<String> arguments = new ArrayList<>(FLAGS);
        arguments.addAll(CodeOptions.of(folder.resolve(CLASSES), gameLoader));
        arguments.replaceAll(argument -> '"' + argument.replace("\\", "\\\\").replace("\"", "\\\"") + '"');
        Files.write(folder.resolve(ARGUMENTS), arguments, nativeCharset());
    }

    private static int launch(Path javaHome, Path folder, String avoidedOrder)
            throws IOException, InterruptedException {
        Path arguments = folder.resolve(ARGUMENTS);
        String java = javaHome.resolve("bin").resolve("java").toString();
        Process process = new ProcessBuilder(
                        java, "@" + arguments, SecondJvm.class.getName(), folder.toString(), avoidedOrder)
                .redirectErrorStream(true)
                .redirectOutput(folder.resolve(OUTPUT).toFile())
                .start();
        try {
            if (!process.waitFor(PATIENCE_MINUTES, TimeUnit.MINUTES)) {
                throw new IOException("it didn't finish in " + PATIENCE_MINUTES + " minutes; check fewer ticks");
            }
            return process.exitValue();
        } finally {
            process.destroyForcibly().onExit().join();
        }
    }

    private static void delete(Path folder) throws IOException {
        try (Stream<Path> files = Files.walk(folder)) {
            for (Path file : files.sorted(Comparator.reverseOrder()).toList()) {
                Files.delete(file);
            }
        }
    }

    private static Charset nativeCharset() {
        return Charset.forName(System.getProperty("native.encoding"));
    }

    private static String setOrder() {
        return Set.of("a", "b").iterator().next();
    }

    /** Returns the classes that a reader of the file needs. */
    private static List<Class<?>> write(Path file, Object content) throws IOException {
        List<Class<?>> classes = new ArrayList<>();
        try (OutputStream bytes = new BufferedOutputStream(Files.newOutputStream(file));
                ObjectOutputStream out = new ObjectOutputStream(bytes) {
                    @Override
                    protected void annotateClass(Class<?> type) {
                        classes.add(type);
                    }
                }) {
            out.writeObject(content);
        }
        return classes;
    }

    private static Object read(Path file) throws IOException, ClassNotFoundException {
        try (ObjectInputStream in = new ObjectInputStream(new BufferedInputStream(Files.newInputStream(file)))) {
            return in.readObject();
        }
    }
}
