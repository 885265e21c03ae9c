package dev.lightcone.internal.setup;

/** A setup that may well be sound, but that a later release wrote. */
public final class NewerSetupException extends IllegalArgumentException {
    private static final long serialVersionUID = 1;

    NewerSetupException(int version, int newestKnown) {
        super("the setup has version " + version + ", and this library reads up to version " + newestKnown
                + "; use a newer build");
    }
}
