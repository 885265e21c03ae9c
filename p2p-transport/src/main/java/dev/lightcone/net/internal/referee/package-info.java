/** A referee's end of its links. What they carry, rooms included, is the core's business. */
@NullMarked
package dev.lightcone.net.internal.referee;

import org.jspecify.annotations.NullMarked;
