/** Rock-paper-scissors in the terminal: turn-based, and the smallest complete game. */
@NullMarked
package dev.lightcone.samples.rps;

import org.jspecify.annotations.NullMarked;
