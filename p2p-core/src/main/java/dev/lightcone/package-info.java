/**
 * What a game implements ({@link dev.lightcone.Game}) and what it drives ({@link dev.lightcone.Match}).
 *
 * <p>A match and everything it hands out belong to the one thread that polls it, except for the types that say
 * they are immutable: any thread may use those once they are handed to it.
 *
 * <p>Every {@link java.nio.ByteBuffer} that the library hands out is read-only, big-endian like a new
 * {@code ByteBuffer}, and holds its bytes between its position and its limit. Those of a {@link dev.lightcone.Turn} or
 * a {@link dev.lightcone.WorldTurn} are reused in the next step; all others stay valid. A buffer passed in is copied
 * from its position to its limit, and its position is left alone.
 */
@NullMarked
package dev.lightcone;

import org.jspecify.annotations.NullMarked;
