/** Finds where two peers' states parted, and writes it down for the game's developer. */
@NullMarked
package dev.lightcone.internal.desync;

import org.jspecify.annotations.NullMarked;
