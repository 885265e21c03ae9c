package dev.lightcone.internal.vote;

import java.nio.ByteBuffer;
import java.util.Arrays;
import java.util.Map;
import java.util.TreeMap;

/** Signatures that cost nothing and that anyone could make: a test decides who signs as whom. */
record PlainSignatures(int self) implements Signatures<String> {
    static Votes<String> votes(Statement<String> statement, int... signers) {
        Map<Integer, byte[]> signatures = new TreeMap<>();
        for (int signer : signers) {
            signatures.put(signer, new PlainSignatures(signer).sign(statement));
        }
        return new Votes<>(statement, signatures);
    }

    @Override
    public byte[] sign(Statement<String> statement) {
        return ByteBuffer.allocate(2 * Integer.BYTES)
                .putInt(self)
                .putInt(statement.hashCode())
                .array();
    }

    @Override
    public boolean isSignedBy(int voter, Statement<String> statement, byte[] signature) {
        return Arrays.equals(signature, new PlainSignatures(voter).sign(statement));
    }
}
