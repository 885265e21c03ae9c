/** What the command line needs to know of a sample game. */
@NullMarked
package dev.lightcone.samples;

import org.jspecify.annotations.NullMarked;
