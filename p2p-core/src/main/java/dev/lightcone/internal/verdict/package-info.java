/** Who is present from which tick: blame, agreement on each change, and the healing of splits. */
@NullMarked
package dev.lightcone.internal.verdict;

import org.jspecify.annotations.NullMarked;
