package dev.lightcone.net;

import static java.nio.file.StandardOpenOption.APPEND;
import static java.nio.file.StandardOpenOption.CREATE;
import static org.assertj.core.api.Assertions.assertThat;

import dev.lightcone.Match;
import dev.lightcone.MatchEvent;
import dev.lightcone.MatchListener;
import dev.lightcone.Rules;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.ByteBuffer;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;

/** A host and a guest in one {@link ChildJvm}. */
final class ChildMatch {
    /** When the temporary folder fills up. */
    enum Full {
        NEVER,
        BEFORE_THE_START,
        NEARLY_BEFORE_THE_START,
        IN_THE_LOBBY,
        IN_MID_MATCH
    }

    private static final String WARNING = "warning: ";

    private ChildMatch() {}

    /** Plays a match to its end, and returns the warnings that the two peers heard. */
    static List<String> play(ChildJvm jvm, Full full) throws IOException, InterruptedException {
        List<String> lines = jvm.run(ChildMatch.class, full.name());
        assertThat(lines).endsWith("FINISHED FINISHED alike: true");
        return lines.stream().filter(line -> line.startsWith(WARNING)).toList();
    }

    public static void main(String[] args) throws IOException, InterruptedException {
        Full full = Full.valueOf(args[0]);
        Rules rules = Rules.realTime("tally/1", 120).withLength(240).withRevealTimeout(Duration.ofSeconds(20));
        int port = FreePort.find();
        MatchListener listener = new MatchListener() {
            @Override
            public void onEvent(MatchEvent event) {
                if (event.type() == MatchEvent.Type.WARNING) {
                    System.out.println(WARNING + event.text());
                }
            }
        };
        if (full == Full.BEFORE_THE_START || full == Full.NEARLY_BEFORE_THE_START) {
            Path spared = Files.write(temporary("spared"), new byte[full == Full.BEFORE_THE_START ? 0 : 1 << 20]);
            fillDisk();
            Files.delete(spared);
        }
        try (Match<Tally> host = Lightcone.host(port, rules, Tally::new);
                Match<Tally> guest = Lightcone.join("127.0.0.1:" + port, rules, Tally::new)) {
            boolean isDue = full == Full.IN_THE_LOBBY || full == Full.IN_MID_MATCH;
            while (host.isOpen() || guest.isOpen()) {
                if (isDue && (full == Full.IN_THE_LOBBY || (host.isPlaying() && host.tick() > 100))) {
                    isDue = false;
                    fillDisk();
                }
                for (Match<Tally> match : List.of(host, guest)) {
                    match.input(ByteBuffer.wrap(new byte[] {1}));
                    match.poll(listener);
                }
                if (full == Full.IN_THE_LOBBY) {
                    // The first peer to give up its files mustn't make room for the other.
                    fillDisk();
                }
                Thread.sleep(1);
            }
            System.out.println(host.outcome().orElseThrow().kind() + " "
                    + guest.outcome().orElseThrow().kind() + " alike: " + (host.game().sum == guest.game().sum));
        }
    }

    private static void fillDisk() throws IOException {
        byte[] page = new byte[4096];
        try (OutputStream out = Files.newOutputStream(temporary("other-program"), CREATE, APPEND)) {
            for (int written = 0; written < 1 << 27; written += page.length) {
                out.write(page);
            }
        } catch (IOException full) {
            return;
        }
        throw new IOException("the temporary folder is not on a small disk");
    }

    private static Path temporary(String name) {
        return Path.of(System.getProperty("java.io.tmpdir"), name);
    }
}
