package dev.lightcone.samples.rps;

import dev.lightcone.Bot;
import dev.lightcone.Match;
import dev.lightcone.Perspective;
import dev.lightcone.samples.Wording;
import java.io.PrintStream;
import java.util.Locale;
import java.util.Optional;
import java.util.Queue;
import java.util.StringJoiner;

/** A person who types hands. Lines typed ahead wait for their round. */
final class TerminalPlayer implements Bot<Rps> {
    private final Queue<String> lines;
    private final PrintStream out;
    private long round = -1;

    TerminalPlayer(Queue<String> lines, PrintStream out) {
        this.lines = lines;
        this.out = out;
    }

    @Override
    public void play(Match<Rps> match) {
        if (match.isThinking() && match.tick() != round) {
            round = match.tick();
            out.println(round == 0 ? "First to " + Rps.POINTS_TO_WIN + " points wins." : lastRound(match));
            out.println("Round " + (round + 1) + ": r, p or s? (Anything else is chat.)");
        }
        String line = lines.peek();
        if (line == null) {
            return;
        }
        Optional<Hand> hand = parse(line);
        if (hand.isEmpty()) {
            say(match, lines.remove().strip());
        } else if (match.isThinking()) {
            lines.remove();
            match.submit(hand.get().command());
            match.endTurn();
            out.println("You chose " + hand.get() + ", hidden until everyone has chosen.");
        }
    }

    private static Optional<Hand> parse(String line) {
        String word = line.strip().toLowerCase(Locale.ROOT);
        return Optional.of(word.isEmpty() ? Hand.NOTHING : Hand.of(word.charAt(0)))
                .filter(hand -> hand != Hand.NOTHING && (word.length() == 1 || word.equals(hand.toString())));
    }

    private void say(Match<Rps> match, String text) {
        if (text.length() > 500 || (!text.isEmpty() && !match.chat(text))) {
            out.println("Not sent: chat takes ten lines of up to 500 characters in ten seconds.");
        }
    }

    private static String lastRound(Match<Rps> match) {
        Perspective players = Perspective.of(match);
        StringJoiner text = new StringJoiner("   ");
        for (int player = 0; player < match.setup().seats(); player++) {
            int seat = players.seat(player);
            String who = player == 0
                    ? "you"
                    : Wording.name(seat, match.status(seat).profile().name());
            text.add(who + ": " + match.game().hands[seat] + " (" + match.game().points[seat] + ")");
        }
        return text.toString();
    }
}
