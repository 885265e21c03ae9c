/** Writes and reads the replay format. */
@NullMarked
package dev.lightcone.internal.replay;

import org.jspecify.annotations.NullMarked;
