/** Searching the local network for matches, and answering such searches. */
@NullMarked
package dev.lightcone.net.internal.lan;

import org.jspecify.annotations.NullMarked;
