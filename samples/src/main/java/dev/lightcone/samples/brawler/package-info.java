/** A fighting game for two, in which prediction hides the whole round trip. */
@NullMarked
package dev.lightcone.samples.brawler;

import org.jspecify.annotations.NullMarked;
