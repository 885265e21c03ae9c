package dev.lightcone.samples.rps;

import dev.lightcone.Bot;
import dev.lightcone.Rules;
import dev.lightcone.Setup;
import dev.lightcone.samples.BotStyle;
import dev.lightcone.samples.Sample;
import java.io.InputStream;
import java.io.PrintStream;
import java.nio.charset.Charset;
import java.time.Duration;
import java.util.Optional;
import java.util.Random;
import java.util.Scanner;
import java.util.StringJoiner;
import java.util.concurrent.ArrayBlockingQueue;
import java.util.concurrent.BlockingQueue;

/** Rock-paper-scissors for the command line. */
public final class RpsSample implements Sample<Rps> {
    @Override
    public String name() {
        return "rps";
    }

    @Override
    public Rules rules() {
        return Rules.turnBased("rps/1", Duration.ofSeconds(30));
    }

    @Override
    public Rps create(Setup setup) {
        return new Rps(setup);
    }

    @Override
    public Bot<Rps> bot(BotStyle style) {
        // Not from the match's seed, which the opponent knows too.
        Random random = new Random();
        return match -> {
            if (match.isThinking()) {
                match.submit(Hand.of("rps".charAt(random.nextInt(3))).command());
                match.endTurn();
            }
        };
    }

    @Override
    public String summary(Rps game) {
        StringJoiner text = new StringJoiner("; ");
        for (int seat = 0; seat < game.points.length; seat++) {
            String verb = game.hasWon(seat) ? " wins with " : " has ";
            text.add("seat " + seat + verb + game.points[seat] + ", after showing " + game.hands[seat]);
        }
        return text.toString();
    }

    @Override
    public Optional<Bot<Rps>> terminalPlayer(InputStream in, PrintStream out) {
        // The match must be polled while the player thinks, so another thread waits for the keyboard.
        BlockingQueue<String> lines = new ArrayBlockingQueue<>(16);
        Thread keyboard = new Thread(() -> read(in, lines), "keyboard");
        keyboard.setDaemon(true);
        keyboard.start();
        return Optional.of(new TerminalPlayer(lines, out));
    }

    private static void read(InputStream in, BlockingQueue<String> lines) {
        Scanner scanner = new Scanner(in, Charset.defaultCharset());
        try {
            while (scanner.hasNextLine()) {
                lines.put(scanner.nextLine());
            }
        } catch (InterruptedException e) {
            Thread.currentThread().interrupt();
        }
    }
}
