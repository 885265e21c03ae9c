package dev.lightcone;

/** A match, replay or identity couldn't be opened, or a match saved. The message names the cause and what to do. */
public abstract sealed class LightconeException extends RuntimeException permits MatchException {
    private static final long serialVersionUID = 1;

    LightconeException(String message) {
        super(message);
    }

    LightconeException(String message, Throwable cause) {
        super(message, cause);
    }
}
