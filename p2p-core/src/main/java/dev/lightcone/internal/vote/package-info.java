/**
 * Agreement on one opaque value: an instance of Simplex (Chan and Pass, 2023). It knows nothing of games or logs.
 *
 * <p>A <i>quorum</i> is a strict majority of the voters, and a <i>certificate</i> is a quorum of equal signed votes. A
 * value is <i>carried</i> if a voter holds its approval certificate from some round, and skip certificates for all
 * rounds since. Leaders rotate.
 *
 * <ol>
 *   <li>Once its timer runs, the leader proposes its newest carried value, else its wish.
 *   <li>A voter <i>approves</i> one proposal per round: a carried one always; a fresh one only if it holds skip
 *       certificates for all earlier rounds, and judges the value right.
 *   <li>On an approval certificate it <i>confirms</i> that value, unless it has skipped that round, and moves on.
 *   <li>On a timeout, or at once if it can expect nothing of the leader, it <i>skips</i>, unless it has confirmed. A
 *       skip certificate moves it on.
 *   <li>A confirmation certificate decides, and is the proof for anyone.
 * </ol>
 *
 * <p>A round can't have both a confirmation and a skip certificate, so after a decision only the decided value is ever
 * carried, and nothing is fresh. Two quorums of an even number of voters share two, so one liar can't cause two
 * decisions. With an odd number it can, but only by signing two votes that contradict each other.
 *
 * <p>Whoever moves on passes the certificate to all. A round ends in no other way, so nobody can outbid another.
 * Against loss, a voter repeats its certificates when it moves on, when it is stuck, and when another is stuck behind
 * it. Spreading the confirmation certificate is left to its owner.
 */
@NullMarked
package dev.lightcone.internal.vote;

import org.jspecify.annotations.NullMarked;
