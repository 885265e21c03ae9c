/** A peer's links: finding and keeping a route to each member, directly or through a forwarder. */
@NullMarked
package dev.lightcone.net.internal.mesh;

import org.jspecify.annotations.NullMarked;
