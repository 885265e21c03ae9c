/** Heroes and their squads hunt monsters for gold all over a large map; start reading at {@link Raid}. */
@NullMarked
package dev.lightcone.samples.raid;

import org.jspecify.annotations.NullMarked;
