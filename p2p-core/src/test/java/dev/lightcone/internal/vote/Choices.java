package dev.lightcone.internal.vote;

import java.util.ArrayList;
import java.util.List;

/** One way through code that makes choices. Like an odometer, it can step through all the ways. */
final class Choices {
    private final List<Integer> taken = new ArrayList<>();
    private final List<Integer> widths = new ArrayList<>();
    private int position;

    <T> T among(List<T> options) {
        if (position == taken.size()) {
            taken.add(0);
            widths.add(options.size());
        }
        return options.get(taken.get(position++));
    }

    boolean either() {
        return among(List.of(false, true));
    }

    /** Returns the same way, from its start. */
    Choices again() {
        Choices copy = new Choices();
        copy.taken.addAll(taken);
        copy.widths.addAll(widths);
        return copy;
    }

    /** Turns to the start of the next way, and returns false if this was the last. */
    boolean advance() {
        position = 0;
        for (int last = taken.size() - 1; last >= 0; last--) {
            if (taken.get(last) + 1 < widths.get(last)) {
                taken.set(last, taken.get(last) + 1);
                return true;
            }
            taken.remove(last);
            widths.remove(last);
        }
        return false;
    }
}
