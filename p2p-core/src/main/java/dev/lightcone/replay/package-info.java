/** Plays and verifies recorded matches. */
@NullMarked
package dev.lightcone.replay;

import org.jspecify.annotations.NullMarked;
