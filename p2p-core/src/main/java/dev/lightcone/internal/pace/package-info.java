/** When ticks are bound and stepped: the shared clock, the input delay, pauses and turns. */
@NullMarked
package dev.lightcone.internal.pace;

import org.jspecify.annotations.NullMarked;
