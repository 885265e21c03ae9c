package dev.lightcone.internal.desync;

import dev.lightcone.internal.PlainText;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.HexFormat;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;

/** Says in a few lines where two states differ: by field name if the dumps show it, else by byte offset. */
public final class StateDiff {
    private static final int MAX_LINES = 40;
    private static final int MAX_TEXT = 120;
    private static final int BYTES_PER_LINE = 8;

    private final String nameA;
    private final String nameB;
    private final List<String> lines = new ArrayList<>();

    private StateDiff(String nameA, String nameB) {
        this.nameA = nameA;
        this.nameB = nameB;
    }

    /** Returns indented lines, free of control characters. The names say whose state each is, such as "at seat 1". */
    public static String describe(String nameA, StateView a, String nameB, StateView b) {
        StateDiff diff = new StateDiff(nameA, nameB);
        diff.compareFields(fields(a.dump()), fields(b.dump()));
        if (diff.lines.isEmpty()) {
            diff.compareBytes(a.game(), b.game());
        }
        if (!Arrays.equals(a.pending(), b.pending())) {
            diff.lines.add(0, "what the library keeps for the game: its result, broadcasts, relocations or past poses");
        }
        return diff.text();
    }

    /** Describes two states that can't be opened, by their bytes alone. */
    static String describe(String nameA, byte[] a, String nameB, byte[] b) {
        StateDiff diff = new StateDiff(nameA, nameB);
        diff.compareBytes(a, b);
        return diff.text();
    }

    private void compareFields(Map<String, String> a, Map<String, String> b) {
        Set<String> names = new LinkedHashSet<>(a.keySet());
        names.addAll(b.keySet());
        for (String name : names) {
            String valueA = a.getOrDefault(name, "missing");
            String valueB = b.getOrDefault(name, "missing");
            if (!valueA.equals(valueB)) {
                // Long values are shown from just before where they part.
                int common = Arrays.mismatch(valueA.toCharArray(), valueB.toCharArray());
                int from = common < MAX_TEXT / 2 ? 0 : common - MAX_TEXT / 4;
                add(excerpt(name, 0), excerpt(valueA, from), excerpt(valueB, from));
            }
        }
    }

    private void compareBytes(byte[] a, byte[] b) {
        if (a.length != b.length) {
            add("length", a.length + " bytes", b.length + " bytes");
        }
        int end = Math.min(a.length, b.length);
        for (int offset = 0; offset < end && lines.size() <= MAX_LINES; offset++) {
            if (a[offset] != b[offset]) {
                int to = Math.min(end, offset + BYTES_PER_LINE);
                HexFormat hex = HexFormat.ofDelimiter(" ");
                add("from byte " + offset, hex.formatHex(a, offset, to), hex.formatHex(b, offset, to));
                offset = to - 1;
            }
        }
    }

    private void add(String what, String valueA, String valueB) {
        if (lines.size() < MAX_LINES) {
            lines.add(what + ": " + valueA + " " + nameA + ", " + valueB + " " + nameB);
        } else if (lines.size() == MAX_LINES) {
            lines.add("and more");
        }
    }

    private String text() {
        return String.join("\n", lines).indent(2);
    }

    private static Map<String, String> fields(String dump) {
        Map<String, String> fields = new LinkedHashMap<>();
        Map<String, Integer> uses = new HashMap<>();
        dump.lines().forEach(line -> {
            int equals = line.indexOf('=');
            String name =
                    equals < 0 ? "unnamed line" : line.substring(0, equals).strip();
            int use = uses.merge(name, 1, Integer::sum);
            fields.put(
                    use == 1 ? name : name + " #" + use,
                    line.substring(equals + 1).strip());
        });
        return fields;
    }

    private static String excerpt(String text, int from) {
        int to = Math.min(text.length(), from + MAX_TEXT);
        return PlainText.of((from > 0 ? "..." : "") + text.substring(from, to) + (to < text.length() ? "..." : ""));
    }
}
