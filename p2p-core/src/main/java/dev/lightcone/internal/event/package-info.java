/** What a match tells the game: its events, effects and outcome. */
@NullMarked
package dev.lightcone.internal.event;

import org.jspecify.annotations.NullMarked;
