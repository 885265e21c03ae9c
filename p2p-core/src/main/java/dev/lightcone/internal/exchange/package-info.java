/** One tick's packets, in and out, and the forwarding of logs. */
@NullMarked
package dev.lightcone.internal.exchange;

import org.jspecify.annotations.NullMarked;
