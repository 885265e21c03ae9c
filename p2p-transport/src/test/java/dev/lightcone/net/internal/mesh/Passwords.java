package dev.lightcone.net.internal.mesh;

import dev.lightcone.net.internal.crypto.Password;

/** Stretched once for all tests. */
final class Passwords {
    static final Password SESAME = Password.of("s\u00e9same");
    static final Password SESAME_DECOMPOSED = Password.of("se\u0301same");
    static final Password BARLEY = Password.of("barley");

    private Passwords() {}
}
