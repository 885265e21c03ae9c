/** Who is late or has cheated, and on what evidence. Only what this peer has seen itself counts. */
@NullMarked
package dev.lightcone.internal.suspicion;

import org.jspecify.annotations.NullMarked;
