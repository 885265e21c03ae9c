package dev.lightcone.net.internal.mesh;

import dev.lightcone.Outcome;
import dev.lightcone.internal.PlainText;
import dev.lightcone.internal.codecs.transport.Admission;
import dev.lightcone.net.internal.crypto.Handshake;
import dev.lightcone.net.internal.crypto.Password;
import dev.lightcone.net.internal.node.Dial;

/** Says in a sentence why a peer didn't get in, and what to do. */
final class Refusals {
    private Refusals() {}

    static Entrance.Failure of(Dial.Rebuff rebuff, String where, Password password) {
        if (!(rebuff instanceof Dial.Rebuff.Refused refused)) {
            return refused("The peer at " + where
                    + " has the same identity as this one. Give each player their own identity file.");
        }
        return refused(
                switch (refused.reason()) {
                    case OTHER_VERSION ->
                        where + " runs another release of Lightcone: its transport has version " + refused.version()
                                + ", and this one has " + Handshake.VERSION + ". Use the same release on both.";
                    case WRONG_PASSWORD ->
                        password.isSet()
                                ? "Wrong password for the match at " + where + ". Ask its host for the right one."
                                : "The match at " + where + " needs a password. Ask its host for it.";
                    case HAS_NO_PASSWORD ->
                        "The match at " + where + " has no password. Join without one, or check the address.";
                    case IS_RELAY -> where + " is a relay. Name the room to join there.";
                    case IS_PEER -> where + " is a peer, not a relay. Leave out the room, or check the address.";
                    default -> where + " refused the connection for a reason that this release doesn't know.";
                });
    }

    static Entrance.Failure of(Admission admission, String relay, String room) {
        String which = "Room \"" + PlainText.of(room) + "\" of the relay at " + relay;
        return refused(
                switch (admission) {
                    case ROOM_TAKEN -> which + " already has a match. Choose another room.";
                    case ROOM_FULL -> which + " is full.";
                    default -> "The relay at " + relay + " is full. Try again later, or use another.";
                });
    }

    private static Entrance.Failure refused(String message) {
        return new Entrance.Failure(Outcome.Kind.REFUSED, message);
    }
}
