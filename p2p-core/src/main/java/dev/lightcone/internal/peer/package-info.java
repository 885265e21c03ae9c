/** One peer: the duty cycle that joins the lobby, the logs, the verdicts and the world into a match. */
@NullMarked
package dev.lightcone.internal.peer;

import org.jspecify.annotations.NullMarked;
