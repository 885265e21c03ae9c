/** Games that cost almost nothing themselves, so that what is measured is the library. */
@NullMarked
package dev.lightcone.benchmarks.games;

import org.jspecify.annotations.NullMarked;
