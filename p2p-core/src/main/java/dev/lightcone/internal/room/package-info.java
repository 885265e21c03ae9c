/** A peer's way into a room of a referee, and through it to the other players. */
@NullMarked
package dev.lightcone.internal.room;

import org.jspecify.annotations.NullMarked;
