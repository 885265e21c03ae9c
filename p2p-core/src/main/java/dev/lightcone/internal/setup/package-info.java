/** The bytes of a setup and of a profile, on the wire and in replays. */
@NullMarked
package dev.lightcone.internal.setup;

import org.jspecify.annotations.NullMarked;
