/** Plays one script of actions in several ways that must all give the same states. */
@NullMarked
package dev.lightcone.internal.determinism;

import org.jspecify.annotations.NullMarked;
