package dev.lightcone.samples.brawler;

import org.jspecify.annotations.Nullable;

/** Eases one fighter from posture to posture, which also softens a correction. A strike is never eased. */
final class Animator {
    private static final double LEFT_AFTER_A_TICK = 0.45;

    private @Nullable Posture shown;
    private double shownMoment;

    Posture follow(Brawler game, int seat, double moment) {
        Posture target = Postures.of(game, seat, moment);
        shown = shown == null || game.fighters[seat].isActive()
                ? target
                : target.towards(shown, Math.pow(LEFT_AFTER_A_TICK, Math.abs(moment - shownMoment)));
        shownMoment = moment;
        return shown;
    }
}
