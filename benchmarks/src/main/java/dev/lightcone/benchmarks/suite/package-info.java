/** The JMH benchmarks. */
@NullMarked
package dev.lightcone.benchmarks.suite;

import org.jspecify.annotations.NullMarked;
