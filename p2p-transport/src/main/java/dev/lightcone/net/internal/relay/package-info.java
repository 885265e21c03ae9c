/** The relay: a node that plays no match, and forwards within named rooms. */
@NullMarked
package dev.lightcone.net.internal.relay;

import org.jspecify.annotations.NullMarked;
