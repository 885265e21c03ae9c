/** Real peers on one thread, with a clock that the benchmark turns and nothing to wait for. */
@NullMarked
package dev.lightcone.benchmarks.rig;

import org.jspecify.annotations.NullMarked;
