/** A battle of 1,500 archers in classic lockstep, on fixed-point maths and a modem's bandwidth. */
@NullMarked
package dev.lightcone.samples.archers;

import org.jspecify.annotations.NullMarked;
