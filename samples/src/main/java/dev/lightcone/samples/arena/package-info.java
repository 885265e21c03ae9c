/** A top-down shooter whose players run free until they meet; start reading at {@link Arena}. */
@NullMarked
package dev.lightcone.samples.arena;

import org.jspecify.annotations.NullMarked;
