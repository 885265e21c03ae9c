/** The other peers as this one sees them: their links, their latest word, and a reliable channel to each. */
@NullMarked
package dev.lightcone.internal.remote;

import org.jspecify.annotations.NullMarked;
