/** Numbers that come out the same on every JVM: fixed point, vectors and random streams. */
@NullMarked
package dev.lightcone.math;

import org.jspecify.annotations.NullMarked;
