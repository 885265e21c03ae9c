/** How a peer loses its stint and gets another, and what the game hears of that. */
@NullMarked
package dev.lightcone.internal.standing;

import org.jspecify.annotations.NullMarked;
