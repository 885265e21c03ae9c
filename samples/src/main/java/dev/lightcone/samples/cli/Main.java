package dev.lightcone.samples.cli;

import dev.lightcone.LightconeException;
import java.util.Objects;
import picocli.CommandLine;
import picocli.CommandLine.Command;
import picocli.CommandLine.ExitCode;
import picocli.CommandLine.Option;
import picocli.CommandLine.ParameterException;
import picocli.CommandLine.ScopeType;
import picocli.CommandLine.UnmatchedArgumentException;

/** Runs a command, and turns whatever goes wrong into one plain message and an exit status. */
@Command(
        name = "lightcone",
        description = "Plays, watches, relays, referees, replays and simulates multiplayer matches.",
        synopsisSubcommandLabel = "COMMAND",
        subcommands = {
            DemoCommand.class,
            HostCommand.class,
            JoinCommand.class,
            WatchCommand.class,
            DiscoverCommand.class,
            RelayCommand.class,
            RefereeCommand.class,
            ReplayCommand.class,
            SimulateCommand.class
        },
        footer = {
            "",
            "Examples:",
            "  lightcone demo --latency 150",
            "  lightcone host --players 3",
            "  lightcone join 203.0.113.7:7777",
            "",
            "Exit status: 0 the match ended; 1 it failed, or this peer was refused or",
            "evicted; 2 bad usage."
        })
public final class Main {
    @Option(
            names = {"-h", "--help"},
            usageHelp = true,
            scope = ScopeType.INHERIT,
            description = "Show this help.")
    boolean help;

    @Option(
            names = {"-V", "--version"},
            versionHelp = true,
            description = "Show the version.")
    boolean version;

    private Main() {}

    public static void main(String[] args) {
        Shutdown.exitAfter(() -> commandLine().execute(args));
    }

    static CommandLine commandLine() {
        CommandLine commandLine = new CommandLine(new Main())
                .setExpandAtFiles(false) // A password or a name may start with @.
                .setParameterExceptionHandler((problem, args) -> explainParsing(problem))
                .setExecutionExceptionHandler((problem, command, parsed) -> explain(problem, command));
        String version = Objects.requireNonNullElse(Main.class.getPackage().getImplementationVersion(), "unpackaged");
        commandLine.getCommandSpec().version("lightcone " + version);
        commandLine
                .getSubcommands()
                .values()
                .forEach(command -> command.getCommandSpec()
                        .usageMessage()
                        .abbreviateSynopsis(true)
                        .sortOptions(false)
                        .longOptionsMaxWidth(22));
        return commandLine;
    }

    private static int explainParsing(ParameterException problem) {
        CommandLine command = problem.getCommandLine();
        if (command.getParent() == null
                && command.getParseResult().originalArgs().isEmpty()) {
            command.usage(command.getErr());
            return ExitCode.USAGE;
        }
        String hint = problem instanceof UnmatchedArgumentException unmatched
                        && !unmatched.getSuggestions().isEmpty()
                ? ". Did you mean " + unmatched.getSuggestions().get(0) + "?"
                : "";
        return explain(new BadUsage(problem.getMessage() + hint), command);
    }

    private static int explain(Exception problem, CommandLine command) {
        String message = Objects.toString(problem.getMessage(), "");
        if (problem instanceof BadUsage) {
            message += " (see '" + command.getCommandSpec().qualifiedName() + " --help')";
        } else if (!(problem instanceof LightconeException)) {
            StackTraceElement[] frames = problem.getStackTrace();
            message = "this is a bug, please report it: " + problem + (frames.length > 0 ? " in " + frames[0] : "");
        }
        command.getErr().println("lightcone: " + Terminal.plain(message));
        return problem instanceof BadUsage ? ExitCode.USAGE : ExitCode.SOFTWARE;
    }
}
