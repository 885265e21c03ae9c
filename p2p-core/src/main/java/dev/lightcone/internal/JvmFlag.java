package dev.lightcone.internal;

import dev.lightcone.MatchException;
import org.agrona.concurrent.NanoClock;

/** Checks for the one JVM flag that Agrona needs, before it fails with an error that explains nothing. */
public final class JvmFlag {
    private static final String PACKAGE = "jdk.internal.misc";

    private JvmFlag() {}

    /** Throws {@link MatchException} with the flag to paste, if it is missing. */
    public static void require() {
        // Naming an interface runs none of Agrona's code.
        Module agrona = NanoClock.class.getModule();
        if (Object.class.getModule().isExported(PACKAGE, agrona)) {
            return;
        }
        String flag = "--add-opens=java.base/" + PACKAGE + "=" + (agrona.isNamed() ? agrona.getName() : "ALL-UNNAMED");
        throw new MatchException(String.join(
                System.lineSeparator(),
                "Lightcone needs the JVM flag " + flag.replaceFirst("=", " "),
                "  java:   java " + flag + " ...",
                "  Maven:  <argLine>" + flag + "</argLine> for tests; for exec:java, put the flag in .mvn/jvm.config",
                "  Gradle: jvmArgs(\"" + flag + "\") in the run and test tasks"));
    }
}
