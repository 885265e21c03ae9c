/** This peer's own game: its state, and what one poll steps, reveals and binds. */
@NullMarked
package dev.lightcone.internal.play;

import org.jspecify.annotations.NullMarked;
