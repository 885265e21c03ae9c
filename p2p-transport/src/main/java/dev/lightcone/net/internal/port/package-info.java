/** One UDP port, with an embedded Aeron driver that streams to the neighbours on it. */
@NullMarked
package dev.lightcone.net.internal.port;

import org.jspecify.annotations.NullMarked;
