package dev.lightcone.samples.brawler;

/** The animations. Each is a function of the game's state alone, so a correction lands on the right frame. */
final class Postures {
    // hip, neck, lead hand, rear hand, lead foot, rear foot
    private static final Posture STAND = Posture.of(-4, 106, 6, 178, 60, 168, 34, 158, 38, 8, -44, 8);
    private static final Posture CROUCH = Posture.of(-14, 52, 12, 120, 60, 112, 40, 100, 36, 8, -40, 8);
    private static final Posture LEAP = Posture.of(0, 116, 6, 188, 44, 196, 22, 160, 16, 14, -18, 4);
    private static final Posture TUCK = Posture.of(-6, 110, 14, 178, 54, 160, 36, 146, 26, 56, -12, 48);
    private static final Posture GUARD = Posture.of(-12, 102, -14, 174, 26, 200, 30, 178, 36, 8, -52, 8);
    private static final Posture LOW_GUARD = Posture.of(-18, 48, -6, 119, 34, 140, 38, 116, 36, 8, -44, 8);
    private static final Posture REEL = Posture.of(-6, 106, -44, 168, 22, 150, -62, 104, 42, 14, -46, 8);
    private static final Posture LOW_REEL = Posture.of(-16, 50, -44, 116, 18, 100, -60, 56, 40, 8, -40, 8);
    private static final Posture FALL = Posture.of(36, 70, -30, 96, 16, 156, -60, 40, 120, 104, 110, 34);
    private static final Posture LIE = Posture.of(54, 18, -18, 20, 44, 40, 50, 12, 126, 8, 156, 10);
    private static final Posture CHEER = Posture.of(0, 118, 2, 190, 22, 122, 40, 252, 28, 8, -30, 8);
    private static final Posture SLUMP = Posture.of(-10, 108, 24, 170, 34, 84, 12, 82, 20, 8, -26, 8);

    private static final Swing JAB = new Swing(
            Posture.of(-6, 104, 2, 176, 40, 166, 30, 160, 38, 8, -44, 8),
            Posture.of(8, 104, 26, 174, 114, 170, 44, 160, 44, 8, -44, 8));
    private static final Swing KICK = new Swing(
            Posture.of(2, 114, -14, 184, 34, 184, 16, 160, 30, 76, -10, 8),
            Posture.of(32, 116, -18, 168, 30, 172, -62, 120, 144, 146, 2, 8));
    private static final Swing LOW_KICK = new Swing(
            Posture.of(-14, 52, 2, 122, 50, 116, 30, 104, 26, 20, -36, 8),
            Posture.of(10, 48, -10, 117, 42, 120, 16, 100, 120, 16, -30, 8));
    private static final Swing SWEEP = new Swing(
            Posture.of(-16, 46, 24, 106, 50, 40, 30, 60, -6, 10, -40, 8),
            Posture.of(34, 36, -20, 84, 30, 104, -40, 8, 146, 12, 4, 8));
    private static final Swing UPPERCUT = new Swing(
            Posture.of(-4, 68, 26, 134, 54, 80, 40, 126, 44, 8, -44, 8),
            Posture.of(24, 124, 34, 196, 78, 262, 44, 160, 48, 54, -2, 10));
    private static final Swing AIR_PUNCH =
            new Swing(TUCK, Posture.of(-8, 108, 30, 168, 96, 106, 24, 140, 14, 52, -44, 60));
    private static final Swing AIR_KICK =
            new Swing(TUCK, Posture.of(8, 106, -26, 170, 24, 176, -68, 140, 104, 42, 0, 62));

    private static final int RISE_FRAMES = 14;
    private static final int CHEER_FROM_TICK = 55;
    private static final double STRIDE = 230;

    private record Swing(Posture windUp, Posture strike) {}

    private Postures() {}

    static Posture of(Brawler game, int seat, double moment) {
        Fighter fighter = game.fighters[seat];
        Posture rest = fighter.y > 0 ? TUCK : fighter.isCrouching ? CROUCH : STAND;
        int framesLeft = fighter.lastsFrames - fighter.frame;
        return switch (fighter.state) {
            case FREE -> isResting(game) ? afterTheRound(game, seat, moment) : free(fighter, rest, moment);
            case ATTACKING -> attack(fighter, rest);
            case BLOCK_STUN -> fighter.isCrouching ? LOW_GUARD : GUARD;
            case HIT_STUN -> rest.towards(fighter.isCrouching ? LOW_REEL : REEL, framesLeft / 10.0);
            case FALLING -> REEL.towards(FALL, fighter.frame / 12.0);
            case DOWN -> fighter.health == 0 ? LIE : CROUCH.towards(LIE, (double) framesLeft / RISE_FRAMES);
        };
    }

    private static boolean isResting(Brawler game) {
        return game.phase == Brawler.Phase.MATCH_OVER
                || (game.phase == Brawler.Phase.ROUND_OVER && game.phaseTicks >= CHEER_FROM_TICK);
    }

    private static Posture afterTheRound(Brawler game, int seat, double moment) {
        return (game.healthier() == 1 - seat ? SLUMP : CHEER).raised(1.5 * Math.sin(moment / 12));
    }

    private static Posture free(Fighter fighter, Posture rest, double moment) {
        if (fighter.y > 0) {
            return TUCK.towards(LEAP, (Math.abs(fighter.speedY) - 90) / 100.0);
        }
        int direction = Buttons.direction(fighter.held);
        if (fighter.isCrouching || direction == 0) {
            Posture guarded = direction == -fighter.facing ? rest.towards(LOW_GUARD, 0.5) : rest;
            return guarded.raised(2.5 * Math.sin(moment / 7));
        }
        // The feet go by the distance walked, so that they don't skate.
        double angle = fighter.x * fighter.facing / STRIDE;
        double swing = 20 * Math.sin(angle);
        double lift = 13 * Math.cos(angle);
        return rest.towards(GUARD, direction == fighter.facing ? 0 : 0.45)
                .raised(3 * Math.abs(Math.cos(angle)))
                .withFeet(new Joint(30 + swing, 8 + Math.max(0, lift)), new Joint(-34 - swing, 8 + Math.max(0, -lift)));
    }

    /** The limb is out for exactly the active frames. */
    private static Posture attack(Fighter fighter, Posture rest) {
        Move move = fighter.move;
        Swing swing =
                switch (move) {
                    case JAB -> JAB;
                    case KICK -> KICK;
                    case LOW_KICK -> LOW_KICK;
                    case SWEEP -> SWEEP;
                    case UPPERCUT -> UPPERCUT;
                    case AIR_PUNCH -> AIR_PUNCH;
                    case AIR_KICK -> AIR_KICK;
                };
        if (fighter.frame < move.startUp) {
            return rest.towards(swing.windUp, 1.6 * (fighter.frame + 1) / move.startUp);
        }
        double recovered = Math.max(0, (double) (fighter.frame - move.startUp - move.active) / move.recovery);
        return swing.strike.towards(rest, recovered * recovered * (3 - 2 * recovered));
    }
}
