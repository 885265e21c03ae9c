package dev.lightcone.samples;

/** Where a bot keeps to. A game without distances may ignore it. */
public enum BotStyle {
    /** Far from all others. */
    APART,
    /** By the others. */
    TOGETHER,
    /** By the others and away from them in turn, changing about every three seconds. */
    MEET
}
