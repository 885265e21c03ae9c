package dev.lightcone.net.internal.port.driver;

import dev.lightcone.MatchException;
import java.util.List;

/** The releases of Aeron whose driver this package knows. A game's build may put any other on the class path. */
public final class AeronVersions {
    private static final List<String> KNOWN = List.of("1.49", "1.50", "1.51");

    private AeronVersions() {}

    /** Throws {@link MatchException} unless the client and the driver are of one known release. */
    public static void require() {
        if (!areKnown(client(), driver())) {
            throw new MatchException(advice());
        }
    }

    /** Returns a sentence that names what is on the class path, and what should be. */
    public static String advice() {
        return "The class path has aeron-client " + client() + " and aeron-driver " + driver()
                + ", but Lightcone needs both at one version from " + KNOWN.get(0) + " to "
                + KNOWN.get(KNOWN.size() - 1) + ", with the Agrona that it asks for.";
    }

    static boolean areKnown(String client, String driver) {
        return client.equals(driver) && KNOWN.stream().anyMatch(known -> driver.startsWith(known + "."));
    }

    private static String client() {
        return versionIn("io.aeron.AeronVersion");
    }

    private static String driver() {
        return versionIn("io.aeron.driver.MediaDriverVersion");
    }

    /** Naming the constant would have the compiler copy the version that it saw. */
    private static String versionIn(String className) {
        try {
            return String.valueOf(Class.forName(className).getField("VERSION").get(null));
        } catch (ReflectiveOperationException | LinkageError e) {
            return "of no known version";
        }
    }
}
