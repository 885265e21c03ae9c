package dev.lightcone;

/** A match, replay or identity couldn't be opened. The message names the cause and what to do. */
public final class MatchException extends RuntimeException {
    private static final long serialVersionUID = 1;

    public MatchException(String message) {
        super(message);
    }

    public MatchException(String message, Throwable cause) {
        super(message, cause);
    }
}
