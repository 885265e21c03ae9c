/** Runs a copy of the game ahead of the confirmed one, on guesses. Nothing here feeds back into the match. */
@NullMarked
package dev.lightcone.internal.prediction;

import org.jspecify.annotations.NullMarked;
