/** How many matches one referee holds, over real UDP on loopback. */
@NullMarked
package dev.lightcone.benchmarks.referee;

import org.jspecify.annotations.NullMarked;
