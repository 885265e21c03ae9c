/** Steps a game over the seats' actions, as far as the step rule allows, and saves it. */
@NullMarked
package dev.lightcone.internal.world;

import org.jspecify.annotations.NullMarked;
