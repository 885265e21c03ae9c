/** All before tick 0: gathering the players, drawing the seed, and chat. */
@NullMarked
package dev.lightcone.internal.lobby;

import org.jspecify.annotations.NullMarked;
