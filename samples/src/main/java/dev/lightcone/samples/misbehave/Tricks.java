package dev.lightcone.samples.misbehave;

import java.util.HashMap;
import java.util.Map;
import java.util.function.IntPredicate;

/** The lies about a peer's own log. The core's tests compile this package too, but for {@code Misbehaviour}. */
public final class Tricks {
    private Tricks() {}

    public static Trick lookAhead() {
        return new LookingAhead();
    }

    public static Trick withhold() {
        return new Withholding();
    }

    public static Trick revealFalsely() {
        return new Storyteller(FalseReveal::new, link -> true);
    }

    public static Trick equivocate() {
        return new Storyteller(SecondStory::new, everyOtherLink());
    }

    /** Counts links in the order in which they turn up, since their numbers may all be even. */
    private static IntPredicate everyOtherLink() {
        Map<Integer, Boolean> chosen = new HashMap<>();
        return link -> chosen.computeIfAbsent(link, unused -> chosen.size() % 2 == 0);
    }
}
