package dev.lightcone.internal.wire;

/** A peer sent bytes that no honest peer would. The packet is counted and dropped. */
public final class MalformedException extends IllegalArgumentException {
    private static final long serialVersionUID = 1;

    public MalformedException(String what) {
        super(what);
    }

    public MalformedException(String what, RuntimeException cause) {
        super(what, cause);
    }

    public static void unless(boolean isWellFormed, String what) {
        if (!isWellFormed) {
            throw new MalformedException(what);
        }
    }
}
