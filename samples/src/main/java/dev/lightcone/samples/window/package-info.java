/** The Java2D window that the samples share: frames, controls, the network's status and the replay bar. */
@NullMarked
package dev.lightcone.samples.window;

import org.jspecify.annotations.NullMarked;
