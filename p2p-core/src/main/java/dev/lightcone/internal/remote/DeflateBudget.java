package dev.lightcone.internal.remote;

import dev.lightcone.internal.time.Time;

/**
 * The blocks that one poll may compress, for all of a process's links together. What more the lines take goes as it is,
 * so compressing holds up neither a message nor a frame.
 */
public final class DeflateBudget {
    /** A millisecond or two each. */
    static final int BLOCKS_PER_POLL = 3;

    private final Time time;
    private long polledNs = Time.NEVER;
    private int blocksLeft;

    public DeflateBudget(Time time) {
        this.time = time;
    }

    /** Uses up one block, if there is one. */
    boolean take() {
        if (polledNs != time.nowNs()) {
            polledNs = time.nowNs();
            blocksLeft = BLOCKS_PER_POLL;
        }
        boolean hasOne = blocksLeft > 0;
        blocksLeft -= hasOne ? 1 : 0;
        return hasOne;
    }
}
