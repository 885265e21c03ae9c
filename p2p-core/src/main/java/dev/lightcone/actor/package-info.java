/**
 * A spatial game made of typed actors that come and go, whose plain fields are its whole state. Start at
 * {@link dev.lightcone.actor.ActorGame}. All of it belongs to the thread that polls the match.
 */
@NullMarked
package dev.lightcone.actor;

import org.jspecify.annotations.NullMarked;
