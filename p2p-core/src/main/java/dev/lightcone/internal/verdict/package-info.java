/** How a peer comes by its next verdict: what it asks of the vote, when it secedes, and how it ranks a rival history. */
@NullMarked
package dev.lightcone.internal.verdict;

import org.jspecify.annotations.NullMarked;
