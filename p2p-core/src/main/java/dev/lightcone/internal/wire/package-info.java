/** Framing, and the small tools that every part of the protocol uses on bytes. */
@NullMarked
package dev.lightcone.internal.wire;

import org.jspecify.annotations.NullMarked;
