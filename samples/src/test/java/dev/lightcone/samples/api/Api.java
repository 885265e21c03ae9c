package dev.lightcone.samples.api;

import java.util.ArrayList;
import java.util.List;
import java.util.Set;

/**
 * What a program may rely on, as lines of {@code type: fact}. A later API must keep every line, and may add any except
 * an {@link #ABSTRACT} one to a type that a program may already have implemented.
 */
record Api(List<String> lines) {
    static final String EXTENSIBLE = "can be extended";
    static final String ABSTRACT = "leaves abstract ";

    private static final String SEPARATOR = ": ";

    static String line(String type, String fact) {
        return type + SEPARATOR + fact;
    }

    /** Returns what would break a program that was written against this API. */
    List<String> breaksIn(Api later, Set<String> implementedOnlyByTheLibrary) {
        List<String> breaks = new ArrayList<>();
        for (String line : lines) {
            if (!isAbstractMethod(line) && !later.lines.contains(line)) {
                breaks.add("no longer true: " + line);
            }
        }
        for (String line : later.lines) {
            String type = line.substring(0, line.indexOf(SEPARATOR));
            boolean mayBeImplemented =
                    lines.contains(line(type, EXTENSIBLE)) && !implementedOnlyByTheLibrary.contains(type);
            if (mayBeImplemented && isAbstractMethod(line) && !lines.contains(line)) {
                breaks.add("new to implement: " + line);
            }
        }
        return breaks;
    }

    private static boolean isAbstractMethod(String line) {
        return line.contains(SEPARATOR + ABSTRACT);
    }
}
