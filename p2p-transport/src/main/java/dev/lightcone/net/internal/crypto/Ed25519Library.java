package dev.lightcone.net.internal.crypto;

import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** What can do the arithmetic of signatures, fastest first. Only Bouncy Castle is always on the class path. */
public enum Ed25519Library {
    CORRETTO,
    CONSCRYPT,
    BOUNCY_CASTLE;

    /** Loads no library beyond the first that works. */
    public static Ed25519Library fastest() {
        return Stream.of(values())
                .filter(Ed25519Library::isAvailable)
                .findFirst()
                .orElseThrow();
    }

    public boolean isAvailable() {
        return this == BOUNCY_CASTLE || provider() != null;
    }

    @Nullable
    NativeProvider provider() {
        return switch (this) {
            case CORRETTO -> Corretto.PROVIDER;
            case CONSCRYPT -> Conscrypt.PROVIDER;
            case BOUNCY_CASTLE -> null;
        };
    }

    private static final class Corretto {
        static final @Nullable NativeProvider PROVIDER =
                NativeProvider.load("com.amazon.corretto.crypto.provider.AmazonCorrettoCryptoProvider");
    }

    private static final class Conscrypt {
        static final @Nullable NativeProvider PROVIDER = NativeProvider.load("org.conscrypt.OpenSSLProvider");
    }
}
