package dev.lightcone.dishonest;

import dev.lightcone.internal.simulation.Dice;
import dev.lightcone.samples.misbehave.Trick;
import dev.lightcone.samples.misbehave.Tricks;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;

/** The kinds of cheater that the seeds take in turn. */
enum Dishonesty {
    LOOK_AHEAD,
    WITHHOLD,
    FALSE_REVEAL,
    EQUIVOCATE,
    FORGED_FORWARD,
    FALSE_ACCUSATION,
    REPLAYED_PACKETS,
    MEDDLING,
    TWO_FACES,
    ROUND_FLOOD,
    FALSE_PROPOSALS,
    RIVAL_HISTORY,
    FALSE_FENCES,
    FALSE_STATUS,
    FALSE_BRIEFINGS,
    FORGERIES,
    /** Several of the lies about the vote at once. */
    MANY_LIES;

    Trick trick(Dice dice) {
        return switch (this) {
            case LOOK_AHEAD -> Tricks.lookAhead();
            case WITHHOLD -> Tricks.withhold();
            case FALSE_REVEAL -> Tricks.revealFalsely();
            case EQUIVOCATE -> Tricks.equivocate();
            case FORGED_FORWARD -> new ForgedForward(0);
            case FALSE_ACCUSATION -> new FalseAccusation(1, true);
            case REPLAYED_PACKETS -> new ReplayedPackets(false);
            default -> {
                List<Lie> lies = new ArrayList<>(lies(dice));
                if (dice.chance(0.5)) {
                    lies.add(new Truancy());
                }
                yield new Insider(dice, lies);
            }
        };
    }

    private List<Lie> lies(Dice dice) {
        return switch (this) {
            case MEDDLING -> List.of(new Meddling());
            case TWO_FACES -> List.of(new TwoFaces());
            case ROUND_FLOOD -> List.of(new RoundFlood());
            case FALSE_PROPOSALS -> List.of(new FalseProposals());
            case RIVAL_HISTORY -> List.of(new RivalHistory(true));
            case FALSE_FENCES -> List.of(new FalseFences());
            case FALSE_STATUS -> List.of(new FalseStatus());
            case FALSE_BRIEFINGS -> List.of(new FalseBriefings());
            case FORGERIES -> List.of(new Forgeries());
            case MANY_LIES ->
                Stream.of(values())
                        .filter(kind -> kind != this && dice.chance(0.4))
                        .flatMap(kind -> kind.lies(dice).stream())
                        .toList();
            default -> List.of();
        };
    }
}
