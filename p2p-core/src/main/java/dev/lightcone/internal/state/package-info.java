/** Derives an object's saved state, checksum, copy and dump from its fields. */
@NullMarked
package dev.lightcone.internal.state;

import org.jspecify.annotations.NullMarked;
