/** Each seat's commitments and reveals, as a log of bytes, and the actions that come out of it. */
@NullMarked
package dev.lightcone.internal.log;

import org.jspecify.annotations.NullMarked;
