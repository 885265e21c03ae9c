package dev.lightcone.internal.event;

import dev.lightcone.Outcome;
import dev.lightcone.actor.Kind;
import dev.lightcone.internal.PlainText;
import java.nio.ByteBuffer;
import java.util.Optional;

/** The one implementation of {@link Outcome}. */
public record Ending(
        Outcome.Kind kind,
        String message,
        long ticks,
        String finalHash,
        ByteBuffer result,
        boolean isConfirmed,
        boolean isContested,
        Optional<Throwable> cause)
        implements Outcome {

    /** Returns an outcome with no final state. */
    public static Ending of(Kind kind, String message, long ticks) {
        return new Ending(
                kind, PlainText.of(message), ticks, "", ByteBuffer.allocate(0), false, false, Optional.empty());
    }

    public Ending causedBy(Throwable fault) {
        return new Ending(kind, message, ticks, finalHash, result, isConfirmed, isContested, Optional.of(fault));
    }

    public Ending withState(String hash, byte[] gameResult) {
        return new Ending(kind, message, ticks, hash, ByteBuffer.wrap(gameResult), isConfirmed, isContested, cause);
    }

    public Ending confirmed() {
        return confirmed(true);
    }

    public Ending confirmed(boolean confirmed) {
        return new Ending(kind, message, ticks, finalHash, result, confirmed, isContested, cause);
    }

    public Ending contested(boolean contested) {
        return new Ending(kind, message, ticks, finalHash, result, isConfirmed, contested, cause);
    }

    @Override
    public ByteBuffer result() {
        return result.asReadOnlyBuffer();
    }

    @Override
    public String toString() {
        return message;
    }
}
