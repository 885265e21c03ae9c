/** Playing a game from a feed: as a spectator, or as a player before a referee, who also sends moves and reports. */
@NullMarked
package dev.lightcone.internal.follow;

import org.jspecify.annotations.NullMarked;
