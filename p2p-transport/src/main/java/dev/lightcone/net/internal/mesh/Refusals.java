package dev.lightcone.net.internal.mesh;

import dev.lightcone.Outcome;
import dev.lightcone.internal.PlainText;
import dev.lightcone.internal.codecs.transport.Admission;
import dev.lightcone.internal.codecs.transport.Pass;
import dev.lightcone.internal.codecs.transport.RefusalReason;
import dev.lightcone.internal.link.PeerKey;
import dev.lightcone.net.internal.crypto.Handshake;
import dev.lightcone.net.internal.crypto.Password;
import dev.lightcone.net.internal.node.Dial;
import org.jspecify.annotations.Nullable;

/** Says in a sentence why a peer didn't get in, and what to do. */
final class Refusals {
    private Refusals() {}

    static Entrance.Failure of(Dial.Rebuff rebuff, String where, Password password) {
        if (rebuff instanceof Dial.Rebuff.WrongKey wrong) {
            return refused(
                    "The referee at " + where + " has the key " + wrong.key().fingerprint()
                            + ", which is not the pinned one. It is an impostor, or its identity has changed."
                            + " Ask whoever runs it, or for a new invitation.");
        }
        if (!(rebuff instanceof Dial.Rebuff.Refused refused)) {
            return refused("The peer at " + where
                    + " has the same identity as this one. Give each player their own identity file.");
        }
        if (password.pass() == Pass.INVITATION && isAboutTheKey(refused.reason())) {
            return ofOtherMatch(where);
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
                    case NEEDS_INVITATION ->
                        "The match at " + where + " admits only those with its invitation. Ask its host for one.";
                    case IS_RELAY -> where + " is a relay. Name the room to join there.";
                    case IS_REFEREE -> where + " is a referee. Name the room to join there.";
                    case IS_PEER ->
                        where + " is a peer, not a relay or a referee. Leave out the room, or check the address.";
                    default -> where + " refused the connection for a reason that this release doesn't know.";
                });
    }

    static Entrance.Failure ofRelay(Dial.Rebuff rebuff, String where) {
        return says(rebuff, RefusalReason.IS_REFEREE)
                ? refused(where + " is a referee, not a relay. Name it as the referee, or check the address.")
                : of(rebuff, where, Password.NONE);
    }

    static Entrance.Failure ofReferee(Dial.Rebuff rebuff, String where, boolean isHost) {
        String advice = isHost ? "Name it as the relay" : "Leave out the referee's key";
        return says(rebuff, RefusalReason.IS_RELAY)
                ? refused(where + " is a relay, not a referee. " + advice + ", or check the address.")
                : of(rebuff, where, Password.NONE);
    }

    static Entrance.Failure ofFullReferee(String where) {
        return refused("The referee at " + where + " is full, or has too many peers from this address."
                + " Try again later, or use another.");
    }

    /** An invitation is all that its guest needs, so whoever asks for more or less is not its match. */
    static Entrance.Failure ofInvited(Dial.Rebuff rebuff, String where) {
        return rebuff instanceof Dial.Rebuff.Refused refused && isAboutTheKey(refused.reason())
                ? ofOtherMatch(where)
                : of(rebuff, where, Password.NONE);
    }

    /** Returns null for a finding that waiting may cure. */
    static Entrance.@Nullable Failure of(Inquiries.Finding finding, PeerKey key, String where) {
        return switch (finding) {
            case IMPOSTOR ->
                refused("The peer at " + where + " has the key " + key + ", which is not the one in the invitation."
                        + " It is an impostor, or the invitation is an old one. Ask for a new one.");
            case ELSEWHERE -> ofOtherMatch(where);
            case UNANSWERED, BYSTANDER, WAY_IN -> null;
        };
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

    private static boolean says(Dial.Rebuff rebuff, RefusalReason reason) {
        return rebuff instanceof Dial.Rebuff.Refused refused && refused.reason() == reason;
    }

    private static boolean isAboutTheKey(RefusalReason reason) {
        return reason == RefusalReason.WRONG_PASSWORD
                || reason == RefusalReason.HAS_NO_PASSWORD
                || reason == RefusalReason.NEEDS_INVITATION;
    }

    private static Entrance.Failure ofOtherMatch(String where) {
        return refused("The invitation is for another match than the one at " + where + ". Ask for a new one.");
    }

    private static Entrance.Failure refused(String message) {
        return new Entrance.Failure(Outcome.Kind.REFUSED, message);
    }
}
