package dev.lightcone.net.internal;

import static java.util.Objects.requireNonNull;

import dev.lightcone.net.Identity;
import dev.lightcone.net.Network;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** Lets this package read the secrets inside the public types, which offer games no way to. */
public abstract class Secrets {
    private static @Nullable Secrets access;

    /** Called once, as {@link Network} is initialised. */
    public static void register(Secrets secrets) {
        if (access == null) {
            access = secrets;
        }
    }

    static Secrets access() {
        return requireNonNull(access);
    }

    protected abstract byte[] secretKey(Identity identity);

    protected abstract Optional<String> password(Network network);
}
