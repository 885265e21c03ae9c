/** Feeds, which are replays on the wire: how one is written and read, how it travels, and who gets it from whom. */
@NullMarked
package dev.lightcone.internal.feed;

import org.jspecify.annotations.NullMarked;
