/** Checkpoints: comparing them, and bringing a peer back from one. */
@NullMarked
package dev.lightcone.internal.recovery;

import org.jspecify.annotations.NullMarked;
