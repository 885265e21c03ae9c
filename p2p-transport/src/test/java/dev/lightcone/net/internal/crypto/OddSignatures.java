package dev.lightcone.net.internal.crypto;

import static java.math.BigInteger.ONE;
import static java.math.BigInteger.TWO;
import static java.math.BigInteger.ZERO;

import java.math.BigInteger;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HexFormat;
import java.util.List;
import java.util.stream.Stream;
import org.bouncycastle.crypto.digests.SHA512Digest;
import org.bouncycastle.math.ec.rfc8032.Ed25519;
import org.bouncycastle.util.BigIntegers;

/** Signatures that no honest signer makes, of the kinds on which implementations of Ed25519 are known to differ. */
final class OddSignatures {
    @SuppressWarnings("ArrayRecordComponent")
    record Case(String kind, byte[] key, byte[] message, byte[] signature) {
        @Override
        public String toString() {
            return kind + ": key " + HexFormat.of().formatHex(key) + ", signature "
                    + HexFormat.of().formatHex(signature);
        }
    }

    private static final BigInteger P = TWO.pow(255).subtract(BigInteger.valueOf(19));
    private static final BigInteger L = TWO.pow(252).add(new BigInteger("27742317777372353535851937790883648493"));
    private static final BigInteger D = over(BigInteger.valueOf(-121665), BigInteger.valueOf(121666));
    private static final Point NEUTRAL = new Point(ZERO, ONE);
    private static final Point OF_ORDER_8 =
            Point.decode(HexFormat.of().parseHex("c7176a703d4dd84fba3c0b760d10670f2a2053fa2c39ccc64ec7fd7792ac037a"));

    /** Whether an equation without the cofactor holds depends on the message. */
    private static final int MESSAGES = 4;

    private final List<Case> cases = new ArrayList<>();

    private OddSignatures() {}

    static List<Case> all() {
        OddSignatures odd = new OddSignatures();
        Multiple key = Multiple.of(1);
        Multiple nonce = Multiple.of(2);
        byte[] a = key.point.encode();
        byte[] r = nonce.point.encode();
        List<Point> small = Stream.iterate(NEUTRAL, OF_ORDER_8::plus).limit(8).toList();
        for (Point point : small) {
            odd.sign("R of small order", a, key.scalar, point.encode(), ZERO);
            odd.sign("key of small order", point.encode(), ZERO, r, nonce.scalar);
            odd.sign("both of small order", point.encode(), ZERO, NEUTRAL.encode(), ZERO);
            for (byte[] alias : point.aliases()) {
                odd.sign("non-canonical R", a, key.scalar, alias, ZERO);
                odd.sign("non-canonical key", alias, ZERO, r, nonce.scalar);
            }
            if (!point.equals(NEUTRAL)) {
                odd.sign(
                        "R of mixed order",
                        a,
                        key.scalar,
                        nonce.point.plus(point).encode(),
                        nonce.scalar);
                odd.sign("key of mixed order", key.point.plus(point).encode(), key.scalar, r, nonce.scalar);
            }
        }
        odd.sign("R off the curve", a, key.scalar, bytes(TWO), ZERO);
        odd.sign("key off the curve", bytes(TWO), ZERO, r, nonce.scalar);
        byte[] message = {0};
        BigInteger s = s(a, key.scalar, r, nonce.scalar, message);
        for (int times : new int[] {1, 2, 8, 14}) {
            BigInteger unreduced = s.add(L.multiply(BigInteger.valueOf(times)));
            odd.cases.add(new Case("unreduced S", a, message, join(r, bytes(unreduced))));
        }
        odd.cases.add(new Case("too long", a, message, Arrays.copyOf(join(r, bytes(s)), 65)));
        odd.cases.add(new Case("too short", a, message, Arrays.copyOf(join(r, bytes(s)), 63)));
        return odd.cases;
    }

    private void sign(String kind, byte[] a, BigInteger secret, byte[] r, BigInteger nonce) {
        for (byte i = 0; i < MESSAGES; i++) {
            byte[] message = {i};
            cases.add(new Case(kind, a, message, join(r, bytes(s(a, secret, r, nonce, message)))));
        }
    }

    private static BigInteger s(byte[] a, BigInteger secret, byte[] r, BigInteger nonce, byte[] message) {
        return number(sha512(join(join(r, a), message)))
                .multiply(secret)
                .add(nonce)
                .mod(L);
    }

    /** A multiple of the base point. */
    private record Multiple(BigInteger scalar, Point point) {
        static Multiple of(int seed) {
            byte[] secret = bytes(BigInteger.valueOf(seed));
            byte[] key = new byte[32];
            Ed25519.generatePublicKey(secret, 0, key, 0);
            BigInteger digest = number(Arrays.copyOf(sha512(secret), 32));
            return new Multiple(digest.shiftRight(3).shiftLeft(3).clearBit(255).setBit(254), Point.decode(key));
        }
    }

    private record Point(BigInteger x, BigInteger y) {
        static Point decode(byte[] encoded) {
            BigInteger y = number(encoded).clearBit(255);
            BigInteger square =
                    over(y.pow(2).subtract(ONE), D.multiply(y.pow(2)).add(ONE));
            BigInteger x = square.modPow(P.shiftRight(3).add(ONE), P);
            if (!x.modPow(TWO, P).equals(square)) {
                x = x.multiply(TWO.modPow(P.shiftRight(2), P)).mod(P);
            }
            return new Point(x.testBit(0) == number(encoded).testBit(255) ? x : P.subtract(x), y);
        }

        Point plus(Point that) {
            BigInteger t = D.multiply(x).multiply(that.x).multiply(y).multiply(that.y);
            return new Point(
                    over(x.multiply(that.y).add(y.multiply(that.x)), ONE.add(t)),
                    over(y.multiply(that.y).add(x.multiply(that.x)), ONE.subtract(t)));
        }

        byte[] encode() {
            return bytes(x.testBit(0) ? y.setBit(255) : y);
        }

        /** Returns its other encodings: with y unreduced, or with a sign on an x of zero. */
        List<byte[]> aliases() {
            return Stream.of(y, y.add(P))
                    .filter(value -> value.bitLength() <= 255)
                    .flatMap(value -> Stream.of(value, value.setBit(255)))
                    .filter(value -> x.signum() == 0 || value.testBit(255) == x.testBit(0))
                    .map(OddSignatures::bytes)
                    .filter(alias -> !Arrays.equals(alias, encode()))
                    .toList();
        }
    }

    private static BigInteger over(BigInteger dividend, BigInteger divisor) {
        return dividend.multiply(divisor.modInverse(P)).mod(P);
    }

    private static BigInteger number(byte[] littleEndian) {
        return new BigInteger(1, org.bouncycastle.util.Arrays.reverse(littleEndian));
    }

    private static byte[] bytes(BigInteger number) {
        return org.bouncycastle.util.Arrays.reverse(BigIntegers.asUnsignedByteArray(32, number));
    }

    private static byte[] join(byte[] first, byte[] second) {
        return org.bouncycastle.util.Arrays.concatenate(first, second);
    }

    private static byte[] sha512(byte[] message) {
        SHA512Digest digest = new SHA512Digest();
        byte[] hash = new byte[digest.getDigestSize()];
        digest.update(message, 0, message.length);
        digest.doFinal(hash, 0);
        return hash;
    }
}
