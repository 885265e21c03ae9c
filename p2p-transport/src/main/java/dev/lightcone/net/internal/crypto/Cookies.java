package dev.lightcone.net.internal.crypto;

import static java.nio.charset.StandardCharsets.US_ASCII;
import static java.util.concurrent.TimeUnit.SECONDS;

import java.net.InetSocketAddress;
import java.util.random.RandomGenerator;
import org.bouncycastle.crypto.macs.SipHash;
import org.bouncycastle.crypto.params.KeyParameter;

/** Lets a caller prove that it receives at its address, without this end remembering anything about it. */
public final class Cookies {
    private static final long PERIOD_NS = SECONDS.toNanos(10);

    private final SipHash mac = new SipHash();

    public Cookies(RandomGenerator entropy) {
        byte[] secret = new byte[16];
        entropy.nextBytes(secret);
        mac.init(new KeyParameter(secret));
    }

    public long issue(InetSocketAddress caller, long dialId, long nowNs) {
        byte[] address = caller.isUnresolved()
                ? caller.getHostString().getBytes(US_ASCII)
                : caller.getAddress().getAddress();
        mac.update(address, 0, address.length);
        update(caller.getPort());
        update(dialId);
        update(Math.floorDiv(nowNs, PERIOD_NS));
        return mac.doFinal();
    }

    public boolean isValid(long cookie, InetSocketAddress caller, long dialId, long nowNs) {
        return cookie == issue(caller, dialId, nowNs) || cookie == issue(caller, dialId, nowNs - PERIOD_NS);
    }

    private void update(long value) {
        for (int shift = 0; shift < Long.SIZE; shift += Byte.SIZE) {
            mac.update((byte) (value >>> shift));
        }
    }
}
