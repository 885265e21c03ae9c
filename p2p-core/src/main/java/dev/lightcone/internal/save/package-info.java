/** Saved matches, their file, and the receipts by which a player knows a state again. */
@NullMarked
package dev.lightcone.internal.save;

import org.jspecify.annotations.NullMarked;
