package dev.lightcone.samples.cli;

import java.io.PrintWriter;
import java.util.regex.Pattern;
import picocli.CommandLine.Model.CommandSpec;

/** Prints whole lines, from any thread. */
final class Terminal {
    private static final Pattern STEERING = Pattern.compile("[\\p{Cc}\\u202A-\\u202E\\u2066-\\u2069&&[^\\n]]");

    private final PrintWriter out;
    private final String prefix;

    Terminal(CommandSpec command) {
        this(command.commandLine().getOut(), "");
    }

    private Terminal(PrintWriter out, String prefix) {
        this.out = out;
        this.prefix = prefix;
    }

    /** Keeps a file's name, or what a file holds, from steering the terminal. */
    static String plain(String text) {
        return STEERING.matcher(text).replaceAll("?");
    }

    @SuppressWarnings("SystemConsoleNull") // Only Java 22 to 24 have a console where there is no terminal.
    static boolean isInteractive() {
        return System.console() != null;
    }

    Terminal labelled(String label) {
        return new Terminal(out, "[" + label + "] ");
    }

    void say(String line) {
        out.println(prefix + plain(line));
    }
}
