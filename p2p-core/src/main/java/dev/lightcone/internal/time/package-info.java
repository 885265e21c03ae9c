/** The time that a peer has been awake, and every duration that the protocol waits. */
@NullMarked
package dev.lightcone.internal.time;

import org.jspecify.annotations.NullMarked;
