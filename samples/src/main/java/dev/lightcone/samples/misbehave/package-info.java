/** Cheats that wrap an honest peer and lie for it, so that anyone can watch each of them fail. */
@NullMarked
package dev.lightcone.samples.misbehave;

import org.jspecify.annotations.NullMarked;
