/** Whole matches in virtual time, whose delays and stalls depend on their seeds and not on the machine. */
@NullMarked
package dev.lightcone.benchmarks.scenario;

import org.jspecify.annotations.NullMarked;
