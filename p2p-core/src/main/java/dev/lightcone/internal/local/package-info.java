/** A match with no network: the player in seat 0, and bots in the others. */
@NullMarked
package dev.lightcone.internal.local;

import org.jspecify.annotations.NullMarked;
