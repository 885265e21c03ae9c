/** The test kit for a game's own network. */
@NullMarked
package dev.lightcone.net.internal.check;

import org.jspecify.annotations.NullMarked;
