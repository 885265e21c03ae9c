/** Tools for a game's own tests: a simulated network and a determinism check. */
@NullMarked
package dev.lightcone.testing;

import org.jspecify.annotations.NullMarked;
