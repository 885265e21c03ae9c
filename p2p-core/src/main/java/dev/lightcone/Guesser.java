package dev.lightcone;

import java.nio.ByteBuffer;

/**
 * A game that guesses other players' input better than "the same again". Only {@link Match#predicted()} sees a guess,
 * so it needn't be deterministic.
 */
public interface Guesser extends Game {
    /**
     * Turns a seat's last known input into a guess, such as by clearing a bit that means "just pressed". Called on the
     * predicted instance before it steps the seat, which it may read and must not change.
     *
     * @param ticksAhead how many ticks after the known input the guessed one is, from 1
     * @param input writable, with room for 128 bytes. The guess is what then stands between 0 and its limit.
     */
    void guess(int seat, int ticksAhead, ByteBuffer input);
}
