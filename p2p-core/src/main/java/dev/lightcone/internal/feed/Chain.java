package dev.lightcone.internal.feed;

import dev.lightcone.internal.codecs.wire.SealEncoder;
import dev.lightcone.internal.wire.Hash;
import dev.lightcone.internal.wire.Notary;
import dev.lightcone.internal.wire.Sha256;
import dev.lightcone.internal.wire.Tape;

/** The running hash of a feed, which its origin signs. So those who pass a feed on can't change it. */
final class Chain {
    private Chain() {}

    /** Returns what a chain becomes at a seal. */
    static Hash extend(Hash chain, Tape tape, long from, long to) {
        byte[] hash = chain.bytes();
        new Sha256()
                .add(hash, 0, hash.length)
                .add(tape.array(), tape.index(from), (int) (to - from))
                .finish(hash);
        return new Hash(hash);
    }

    /** Returns what the seal at a position signs. */
    static Hash statement(Notary notary, Hash chain, int edition, long position) {
        return notary.statement(SealEncoder.TEMPLATE_ID, chain, edition, position);
    }
}
