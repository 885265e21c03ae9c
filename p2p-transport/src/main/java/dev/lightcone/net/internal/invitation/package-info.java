/** An invitation, and the word that spells it. */
@NullMarked
package dev.lightcone.net.internal.invitation;

import org.jspecify.annotations.NullMarked;
