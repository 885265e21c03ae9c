package dev.lightcone.samples.cli;

import dev.lightcone.Match;
import dev.lightcone.MatchEvent;
import dev.lightcone.MatchException;
import dev.lightcone.MatchListener;
import dev.lightcone.MatchStats;
import dev.lightcone.Outcome;
import dev.lightcone.samples.Wording;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.EnumSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Set;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/** The JSON object of {@code --report}. It has every field, however early the run failed. */
final class Report implements MatchListener {
    private static final int MOST_EVENTS = 10_000;
    private static final String FAILED = "failed";
    private static final Set<MatchEvent.Type> UNREPORTED = EnumSet.of(
            MatchEvent.Type.LOBBY,
            MatchEvent.Type.STARTED,
            MatchEvent.Type.RESTORING,
            MatchEvent.Type.CHAT,
            MatchEvent.Type.ENDED);

    private final Map<String, Object> fields = new LinkedHashMap<>();
    private final List<String> events = new ArrayList<>();

    Report() {
        fields.put("seat", -1);
        fields.put("spectator", false);
        noteReferee("");
        noteOutcome(FAILED, "", 0, "");
        fields.put("contested", false);
        List.of(
                        "freeTicks",
                        "lockstepTicks",
                        "stalledTicks",
                        "longestStallMs",
                        "meanInputDelayTicks",
                        "corrections",
                        "meanCorrectionTicks",
                        "restores",
                        "rejectedPackets",
                        "signedTicks")
                .forEach(figure -> fields.put(figure, 0));
    }

    @Override
    public void onEvent(MatchEvent event) {
        if (!UNREPORTED.contains(event.type())) {
            noteEvent(Wording.of(event.type()), event.seat(), event.tick(), event.text());
        }
    }

    void noteEvent(String type, int seat, long tick, String reason) {
        if (events.size() < MOST_EVENTS) {
            events.add("{\"type\": " + quote(type) + ", \"seat\": " + seat + ", \"tick\": " + tick + ", \"reason\": "
                    + quote(reason) + "}");
        }
    }

    void noteSpectator() {
        fields.put("spectator", true);
    }

    void noteReferee(String key) {
        fields.put("referee", key);
    }

    void noteSigned(long ticks) {
        fields.put("signedTicks", ticks);
    }

    void noteEnd(Match<?> match) {
        MatchStats stats = match.stats();
        fields.put("seat", match.seat());
        match.referee().ifPresent(this::noteReferee);
        fields.put("contested", match.outcome().filter(Outcome::isContested).isPresent());
        fields.put("freeTicks", stats.freeTicks());
        fields.put("lockstepTicks", stats.lockstepTicks());
        fields.put("stalledTicks", rounded(stats.stalledTicks()));
        fields.put("longestStallMs", stats.longestStall().toMillis());
        fields.put("meanInputDelayTicks", rounded(stats.meanInputDelay()));
        fields.put("corrections", stats.corrections());
        fields.put("meanCorrectionTicks", rounded(stats.meanCorrectionTicks()));
        fields.put("restores", stats.restores());
        fields.put("rejectedPackets", stats.rejectedPackets());
        match.outcome()
                .ifPresent(end -> noteOutcome(Wording.of(end.kind()), end.message(), end.ticks(), end.finalHash()));
    }

    void noteOutcome(String outcome, String message, long ticks, String finalHash) {
        fields.put("ticks", ticks);
        fields.put("finalHash", finalHash);
        fields.put("outcome", outcome);
        fields.put("message", message);
    }

    /** Keeps the match's own outcome if that is the failure, since it says more. */
    void noteFailure(RuntimeException failure) {
        String message = String.valueOf(failure.getMessage());
        if (!message.equals(fields.put("message", message))) {
            fields.put("outcome", FAILED);
        }
    }

    void writeTo(@Nullable Path file) {
        if (file == null) {
            return;
        }
        try {
            Files.writeString(file, toJson());
        } catch (IOException failure) {
            throw new MatchException("can't write the report to " + file + ": " + failure.getMessage(), failure);
        }
    }

    String toJson() {
        StringBuilder json = new StringBuilder("{\n");
        fields.forEach((name, value) -> json.append("  " + quote(name) + ": ")
                .append(value instanceof String text ? quote(text) : value)
                .append(",\n"));
        String list = events.stream().map(event -> "\n    " + event).collect(Collectors.joining(","));
        return json + "  \"events\": [" + list + (events.isEmpty() ? "" : "\n  ") + "]\n}\n";
    }

    private static double rounded(double figure) {
        return (double) Math.round(figure * 1000) / 1000;
    }

    private static String quote(String text) {
        StringBuilder quoted = new StringBuilder("\"");
        for (int i = 0; i < text.length(); i++) {
            char c = text.charAt(i);
            if (c < ' ' || c > '~') {
                quoted.append(String.format(Locale.ROOT, "\\u%04x", (int) c));
            } else {
                quoted.append(c == '"' || c == '\\' ? "\\" : "").append(c);
            }
        }
        return quoted.append('"').toString();
    }
}
