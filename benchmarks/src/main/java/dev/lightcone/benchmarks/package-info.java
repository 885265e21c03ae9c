/** The command that starts the JMH suites or the scenario run. */
@NullMarked
package dev.lightcone.benchmarks;

import org.jspecify.annotations.NullMarked;
