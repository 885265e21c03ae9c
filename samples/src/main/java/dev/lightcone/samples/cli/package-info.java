/** The {@code lightcone} command line. */
@NullMarked
package dev.lightcone.samples.cli;

import org.jspecify.annotations.NullMarked;
