package dev.lightcone.samples.cli;

import static org.assertj.core.api.Assertions.assertThat;

import dev.lightcone.samples.BotStyle;
import java.io.IOException;
import java.io.PrintWriter;
import java.io.StringWriter;
import java.nio.file.Files;
import java.nio.file.Path;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;
import picocli.CommandLine;

class UsageTest {
    private final StringWriter out = new StringWriter();
    private final StringWriter err = new StringWriter();

    @TempDir
    Path folder;

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            hots                                     | Did you mean host?
            host --port seven                        | --port
            host --headless --port 70000             | --port must be from 1 to 65535, but is 70000
            host --players 65                        | --players must be from 1 to 64
            host --players 3 --seats 2               | can't hold 3 players
            host --seats 1                           | --seats: seats must be
            host --ticks 0                           | --ticks
            host --reveal-timeout 5                  | --reveal-timeout
            host --reveal-timeout 9223372036854775807| --reveal-timeout
            host --spectators 10001                  | --spectators: spectators must be from 0 to 10000
            host --spectators 1 --spectator-delay -1 | --spectator-delay
            host --spectator-delay 500               | --spectator-delay needs --spectators
            replay a.lcr --referee-key abc           | 32 hex digits
            host --referee 127.0.0.1                 | --referee and --room go together
            host --referee a --relay b --room r      | --relay and --referee exclude each other
            host --referee-key abc                   | --referee-key needs --referee
            host --headless --referee a/b --room r   | --referee
            join --headless 127.0.0.1 --referee-key 1| 32 hex digits
            watch                                    | HOST:PORT
            watch 127.0.0.1 --seat 64                | --seat must be from 0 to 63
            watch 127.0.0.1 --bot                    | --bot
            host --game chess                        | isn't one of arena, brawler, raid, archers, rps
            host --game brawler --seats 3            | --seats: brawler has 2 seats, not 3
            host --game brawler --players 4          | --players: brawler has 2 seats, not 4
            host --game raid --seats 9               | --seats: raid has 8 seats, not 9
            host --prediction 121                    | --prediction: prediction must be from 0 to 120
            demo --prediction -1                     | --prediction: prediction must be from 0 to 120
            demo --game rps --prediction 8           | --prediction: rps is turn-based
            host --bot lazy                          | isn't one of apart, together, meet
            host --room friday                       | --relay and --room go together
            demo --misbehave sulk                    | look-ahead, withhold, false-reveal, equivocate, desync
            demo --loss 101                          | --loss must be from 0 to 100
            demo --latency NaN                       | --latency must be from
            join --headless                          | HOST:PORT
            host --matches 0                         | --matches must be from 1
            host --matches 2 --resume a.lcs          | --matches and --resume exclude each other
            host --matches 2 --misbehave desync      | --matches and --misbehave exclude each other
            host --save a --record a                 | --save and --record both name
            host --resume a --report a               | --resume and --report both name
            join 127.0.0.1 --save a --report a.key   | --report and the key of --save both name
            host --resume a --save b --record b.key  | --record and the key of --save both name
            host --headless --unready                | --unready needs a window
            host --load-timeout 1                    | --load-timeout
            join 127.0.0.1 --lobby-timeout 1         | --lobby-timeout
            join --headless 127.0.0.1:99999          | 99999
            host --headless --bind example.org       | is not an address to bind
            join --headless 127.0.0.1 --bind 1.2.3   | --bind
            join --headless lc1aaaaabbbbbcccccdddddee| has a typo
            host --invited-only --password sesame    | --invited-only and --password exclude each other
            host --headless --public-address a/b     | --public-address
            discover --patience 0                    | --patience must be from 100
            relay --bind 127.0.0.1:7777              | --bind
            referee --port 65536                     | --port must be from 0 to 65535
            referee --max-rooms 0                    | --max-rooms
            referee --max-rooms-per-address 0        | --max-rooms-per-address
            referee --max-memory 9223372036854775807 | half of Java's heap
            referee --replays a --no-replays         | exclude each other
            relay --port -1                          | --port
            simulate --seats 65                      | --seats must be from 2 to 64
            """)
    void badUsageIsOneLineThatNamesTheOption(String arguments, String complaint) {
        assertThat(run(arguments.split(" ", -1))).isEqualTo(2);
        assertThat(err.toString()).hasLineCount(1).contains(complaint, "--help");
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            --game arena                    | 24
            --game brawler                  | 24
            --game raid                     | 24
            --game archers                  | 0
            --game archers --prediction 3   | 3
            --game rps --prediction 0       | 0
            --prediction 0                  | 0
            --plain-lockstep                | 0
            --plain-lockstep --prediction 9 | 9
            """)
    void predictionIsTheGamesUnlessAnOptionSaysOtherwise(String arguments, int ticks) {
        MatchOptions options = CommandLine.populateCommand(new MatchOptions(), arguments.split(" ", -1));

        assertThat(options.rules(2).prediction()).isEqualTo(ticks);
    }

    @ParameterizedTest
    @CsvSource({"--bot --headless, MEET", "--bot, MEET", "--bot apart --headless, APART"})
    void aBotNeedsNoStyle(String arguments, BotStyle style) {
        assertThat(CommandLine.populateCommand(new PlayerOptions(), arguments.split(" ", -1)).bot)
                .isEqualTo(style);
    }

    @ParameterizedTest
    @ValueSource(strings = {"demo", "host", "join", "watch", "discover", "relay", "referee", "replay", "simulate"})
    void eachCommandsHelpHasAnExample(String command) {
        assertThat(run(command, "--help")).isZero();
        assertThat(out.toString()).containsSubsequence("Example", "  lightcone " + command);
    }

    @Test
    void noCommandAtAllListsTheCommands() {
        assertThat(run()).isEqualTo(2);
        assertThat(err.toString()).containsSubsequence("demo", "host", "join", "relay", "replay", "simulate");
    }

    @Test
    void aReportNeverOverwritesTheKeyOrTheReplayThatItIsAbout() throws IOException {
        String precious = Files.writeString(folder.resolve("precious"), "keep").toString();
        String alias = folder.resolve("./precious").toString();

        assertThat(run("host", "--identity", precious, "--report", alias)).isEqualTo(2);
        assertThat(run("host", "--identity", precious, "--record", alias)).isEqualTo(2);
        assertThat(run("replay", precious, "--report", alias)).isEqualTo(2);

        assertThat(Path.of(precious)).hasContent("keep");
    }

    @Test
    void aReportThatCannotBeWrittenFailsBeforeTheMatch() {
        assertThat(run("host", "--report", folder.resolve("missing/report.json").toString()))
                .isEqualTo(1);
        assertThat(err.toString()).hasLineCount(1).contains("there is no folder");
        assertThat(out.toString()).isEmpty();
    }

    @Test
    void aFileThatIsNoReplayIsRefusedAndItsNameStaysText() throws IOException {
        Path notes = Files.writeString(folder.resolve("notes.lcr"), "Not a replay, but long enough to be one.");
        Path report = folder.resolve("report.json");

        assertThat(run("replay", notes.toString(), "--report", report.toString()))
                .isEqualTo(1);
        assertThat(run("replay", "--bad\033[2J")).isEqualTo(2);

        assertThat(err.toString()).hasLineCount(2).contains("notes.lcr").doesNotContain("\033");
        assertThat(Run.parse(Files.readString(report)).message()).contains("notes.lcr");
    }

    @Test
    void aReportIsJsonWhateverItQuotes() {
        String awkward = "a \"quote\", a \\, a\nline, \033 and é😀";
        Report report = new Report();

        report.noteFailure(new IllegalStateException(awkward));

        assertThat(Run.parse(report.toJson()).message()).isEqualTo(awkward);
    }

    @Test
    void simulateRunsEachSeed() {
        assertThat(run("simulate", "--seed", "7", "--seeds", "2", "--seats", "2"))
                .isZero();
        assertThat(out.toString()).contains("seed 7", "seed 8", "all 2 seeds passed");
    }

    private int run(String... arguments) {
        return Main.commandLine()
                .setOut(new PrintWriter(out, true))
                .setErr(new PrintWriter(err, true))
                .execute(arguments);
    }
}
