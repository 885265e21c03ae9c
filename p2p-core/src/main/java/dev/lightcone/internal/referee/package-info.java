/** The referee: a server that is the authority on order and time in many rooms, and simulates nothing. */
@NullMarked
package dev.lightcone.internal.referee;

import org.jspecify.annotations.NullMarked;
