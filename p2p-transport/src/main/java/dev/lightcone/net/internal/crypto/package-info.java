/** Identity signatures, the Noise handshake and the sessions that it yields. */
@NullMarked
package dev.lightcone.net.internal.crypto;

import org.jspecify.annotations.NullMarked;
