/** Games whose state betrays any wrong step, and a serial run that shares no code with the scheduler. */
@NullMarked
package dev.lightcone.internal.simulation.oracle;

import org.jspecify.annotations.NullMarked;
