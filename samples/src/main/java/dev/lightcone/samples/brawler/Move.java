package dev.lightcone.samples.brawler;

/** The frame data. Times are in ticks, and lengths in tenths of a pixel from between the attacker's feet. */
enum Move {
    // guard, weight, start-up, active, recovery, damage, and the hit box's reach, bottom and top
    JAB(Guard.ANY, Weight.LIGHT, 4, 3, 8, 45, 1200, 1400, 1900),
    KICK(Guard.ANY, Weight.HEAVY, 11, 4, 18, 120, 1580, 1100, 1700),
    LOW_KICK(Guard.LOW, Weight.LIGHT, 6, 3, 11, 50, 1320, 0, 400),
    SWEEP(Guard.LOW, Weight.KNOCK_DOWN, 12, 4, 24, 110, 1580, 0, 350),
    UPPERCUT(Guard.ANY, Weight.KNOCK_DOWN, 6, 6, 26, 140, 850, 1100, 2900),
    AIR_PUNCH(Guard.HIGH, Weight.LIGHT, 4, 9, 6, 55, 1000, 700, 1500),
    AIR_KICK(Guard.HIGH, Weight.HEAVY, 7, 8, 12, 100, 1150, 200, 1000);

    /** How a move is blocked: standing, crouching or either way. */
    enum Guard {
        HIGH,
        LOW,
        ANY
    }

    /** What a move does when it connects, besides damage. */
    enum Weight {
        LIGHT(6, 16, 11, 70),
        HEAVY(10, 24, 16, 105),
        KNOCK_DOWN(12, 0, 14, 80);

        final int hitStop;
        final int hitStun;
        final int blockStun;
        final int pushSpeed;

        Weight(int hitStop, int hitStun, int blockStun, int pushSpeed) {
            this.hitStop = hitStop;
            this.hitStun = hitStun;
            this.blockStun = blockStun;
            this.pushSpeed = pushSpeed;
        }
    }

    final Guard guard;
    final Weight weight;
    final int startUp;
    final int active;
    final int recovery;
    final int damage;
    final int reach;
    final int bottom;
    final int top;

    Move(
            Guard guard,
            Weight weight,
            int startUp,
            int active,
            int recovery,
            int damage,
            int reach,
            int bottom,
            int top) {
        this.guard = guard;
        this.weight = weight;
        this.startUp = startUp;
        this.active = active;
        this.recovery = recovery;
        this.damage = damage;
        this.reach = reach;
        this.bottom = bottom;
        this.top = top;
    }

    /** Returns the move that a press asks for. */
    static Move of(int buttons, boolean isInTheAir) {
        boolean isLight = !Buttons.has(buttons, Buttons.HEAVY | Buttons.UPPERCUT);
        if (isInTheAir) {
            return isLight ? AIR_PUNCH : AIR_KICK;
        }
        if (Buttons.has(buttons, Buttons.UPPERCUT)) {
            return UPPERCUT;
        }
        if (Buttons.has(buttons, Buttons.DOWN)) {
            return isLight ? LOW_KICK : SWEEP;
        }
        return isLight ? JAB : KICK;
    }

    int ticks() {
        return startUp + active + recovery;
    }
}
