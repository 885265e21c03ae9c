package dev.lightcone;

/**
 * The class of every {@link LightconeException}. Catch it by that name: from Java 21 on, {@code java.lang} has a
 * {@code MatchException} too, so this one is ambiguous unless it is imported singly.
 */
public final class MatchException extends LightconeException {
    private static final long serialVersionUID = 1;

    public MatchException(String message) {
        super(message);
    }

    public MatchException(String message, Throwable cause) {
        super(message, cause);
    }
}
