/** Spheres, cones and who touches whom, with no game and no actions. */
@NullMarked
package dev.lightcone.internal.space;

import org.jspecify.annotations.NullMarked;
