/** Assembles a peer's surroundings from the real network, clock and disk. Not for games to call. */
@NullMarked
package dev.lightcone.net.internal;

import org.jspecify.annotations.NullMarked;
