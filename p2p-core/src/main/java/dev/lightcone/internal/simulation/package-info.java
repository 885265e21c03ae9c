/** An in-memory network and the peers on it, in virtual time drawn from a seed. */
@NullMarked
package dev.lightcone.internal.simulation;

import org.jspecify.annotations.NullMarked;
