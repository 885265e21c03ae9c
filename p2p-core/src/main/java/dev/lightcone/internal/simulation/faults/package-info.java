/** Whole matches under faults drawn from a seed, judged against the six invariants. */
@NullMarked
package dev.lightcone.internal.simulation.faults;

import org.jspecify.annotations.NullMarked;
