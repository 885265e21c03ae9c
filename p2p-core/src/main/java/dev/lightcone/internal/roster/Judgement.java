package dev.lightcone.internal.roster;

import dev.lightcone.Profile;
import dev.lightcone.internal.link.PeerKey;
import dev.lightcone.internal.vote.Opinion;
import dev.lightcone.internal.wire.Seats;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** Whether a verdict is right, by what one peer has seen itself. A pure function. */
public final class Judgement {
    private Judgement() {}

    /** How a cut lies on a peer's own copy of the log. */
    public enum Cut {
        /** The peer holds that very log up to the cut. */
        HELD,
        /** Its copy is shorter so far. */
        LACKING,
        /** Its copy tells another story, or has other ticks there. */
        DIFFERENT
    }

    /**
     * What a peer has seen of a seat that is to be removed.
     *
     * @param floorTick the tick up to which the peer may have stepped the seat
     */
    public record Suspect(
            boolean isSuspected, boolean hasRetired, boolean hasLeft, boolean isConvicted, Cut cut, long floorTick) {}

    /**
     * What a peer has seen of a seat that is to be admitted.
     *
     * @param earliest the admission that the seat has asked for, at the highest of all present seats' fences
     * @param latestTick the latest that an honest leader could have come to
     */
    public record Joiner(Verdict.Admission earliest, long latestTick) {}

    /**
     * What a peer has seen of the seats and keys that a verdict names; whatever it has seen nothing of is left out.
     *
     * @param applicants the profiles that newcomers have signed
     * @param releases those that the rules' kick policy calls for
     * @param wantsChange whether the peer would itself propose something
     */
    public record Seen(
            Map<Integer, Suspect> suspects,
            Map<Integer, Joiner> joiners,
            Map<PeerKey, Profile> applicants,
            List<Verdict.Release> releases,
            boolean wantsChange) {}

    /** Judges a verdict that can follow the roster. */
    public static Opinion.Ruling of(Verdict verdict, Roster parent, Seen seen, boolean haveAllLed) {
        if (verdict.changesNothing()) {
            return seen.wantsChange && !haveAllLed ? Opinion.Ruling.WRONG : Opinion.Ruling.RIGHT;
        }
        List<Opinion.Ruling> parts = new ArrayList<>();
        verdict.removals().forEach(it -> parts.add(of(it, parent, seen.suspects.get(it.seat()))));
        verdict.admissions().forEach(it -> parts.add(provenIf(isFenced(it, seen.joiners.get(it.seat())))));
        verdict.claims()
                .forEach(it -> parts.add(provenIf(Objects.equals(it.profile(), seen.applicants.get(it.key())))));
        verdict.releases().forEach(it -> parts.add(provenIf(seen.releases.contains(it))));
        return Collections.max(parts);
    }

    private static Opinion.Ruling of(Verdict.Removal removal, Roster parent, @Nullable Suspect suspect) {
        if (suspect == null || !hasGrounds(removal, parent, suspect)) {
            return Opinion.Ruling.UNPROVEN;
        }
        // A cheater may have left no copy that all can hold. The leader's counts, and whoever stepped another restores.
        if (Reasons.isCheat(removal.reason())) {
            return Opinion.Ruling.RIGHT;
        }
        boolean isWrong = suspect.cut == Cut.DIFFERENT || removal.tick() < suspect.floorTick;
        return isWrong ? Opinion.Ruling.WRONG : provenIf(suspect.cut == Cut.HELD);
    }

    private static boolean hasGrounds(Verdict.Removal removal, Roster parent, Suspect suspect) {
        return switch (removal.reason()) {
            case LEFT -> suspect.hasLeft;
            case RETIRED -> suspect.hasRetired;
            case REMOVAL_LIMIT -> Seats.has(parent.overLimit(), removal.seat());
            default -> Reasons.isCheat(removal.reason()) ? suspect.isConvicted : suspect.isSuspected;
        };
    }

    private static boolean isFenced(Verdict.Admission admission, @Nullable Joiner joiner) {
        return joiner != null
                && admission.ticket() == joiner.earliest.ticket()
                && admission.wasAway() == joiner.earliest.wasAway()
                && admission.tick() >= joiner.earliest.tick()
                && admission.tick() <= joiner.latestTick;
    }

    private static Opinion.Ruling provenIf(boolean isProven) {
        return isProven ? Opinion.Ruling.RIGHT : Opinion.Ruling.UNPROVEN;
    }
}
