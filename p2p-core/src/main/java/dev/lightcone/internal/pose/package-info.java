/** Where to draw each actor: between two ticks, with corrections smoothed. No step reads any of it. */
@NullMarked
package dev.lightcone.internal.pose;

import org.jspecify.annotations.NullMarked;
