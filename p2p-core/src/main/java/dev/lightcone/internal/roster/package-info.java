/** Verdicts and their chain, who is present when, the judgement of a proposal, and the rank of two histories: values only. */
@NullMarked
package dev.lightcone.internal.roster;

import org.jspecify.annotations.NullMarked;
