package dev.lightcone.internal.lobby;

import dev.lightcone.Profile;

/** What the player has chosen in the lobby, which stays when the host changes. */
final class Choices {
    Profile profile;
    boolean isReady;

    Choices(Profile profile, boolean isReady) {
        this.profile = profile;
        this.isReady = isReady;
    }
}
