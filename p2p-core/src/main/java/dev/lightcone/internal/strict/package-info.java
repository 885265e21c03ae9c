/** Checks that a game keeps its promises while it is being played, at a cost that only its developer would pay. */
@NullMarked
package dev.lightcone.internal.strict;

import org.jspecify.annotations.NullMarked;
