package dev.lightcone.internal.lobby;

import dev.lightcone.Rules;
import dev.lightcone.internal.codecs.wire.Flag;
import dev.lightcone.internal.codecs.wire.HelloDecoder;
import dev.lightcone.internal.codecs.wire.HelloEncoder;
import dev.lightcone.internal.codecs.wire.LobbyPhase;
import dev.lightcone.internal.codecs.wire.RefusalEncoder;
import dev.lightcone.internal.remote.Remote;
import dev.lightcone.internal.remote.Remotes;
import dev.lightcone.internal.roster.Roster;
import dev.lightcone.internal.wire.Message;
import dev.lightcone.internal.wire.Wire;
import java.util.List;

/** Checks a newcomer's Hello, and tells it why if it can't come in. */
public final class Door {
    static final String FINISHED = "the match has finished; ask the host to open another";

    private Door() {}

    static Message hello(boolean wantsLobby, List<String> gameIds) {
        return Message.of(Message.start(new HelloEncoder())
                .wireVersion(Wire.VERSION)
                .wantsLobby(Wire.flag(wantsLobby))
                .gameIds(String.join("\n", gameIds)));
    }

    /** Returns whether the newcomer plays this game, in this version of the protocol; else refuses it. */
    static boolean admits(Remotes remotes, Remote from, int wireVersion, String gameIds, Rules rules) {
        if (wireVersion != Wire.VERSION) {
            refuse(
                    remotes,
                    from,
                    "the match speaks version " + Wire.VERSION + " of Lightcone's protocol, and this peer version "
                            + wireVersion + "; use the same build as the host");
            return false;
        }
        if (gameIds.lines().noneMatch(rules.gameId()::equals)) {
            String theirs =
                    gameIds.substring(0, Math.min(gameIds.length(), 128)).replace("\n", " or ");
            refuse(
                    remotes,
                    from,
                    "the match plays " + rules.gameId() + ", and this peer " + theirs
                            + "; use the same game and build as the host");
            return false;
        }
        return true;
    }

    /** Answers a Hello for a running match. */
    public static void answer(
            Remotes remotes, Remote from, HelloDecoder hello, Sheet sheet, Roster roster, boolean isOver) {
        String gameIds = Wire.text(hello::wrapGameIds);
        if (hello.wantsLobby() != Flag.YES
                || !admits(
                        remotes,
                        from,
                        hello.wireVersion(),
                        gameIds,
                        sheet.terms().rules())) {
            return;
        }
        from.status().forget();
        if (isOver) {
            refuse(remotes, from, FINISHED);
        } else if (from.seat() < 0 && roster.free() == 0) {
            refuse(remotes, from, full(sheet.terms().seats()));
        } else if (from.channel().isIdle()) {
            from.channel().send(sheet.in(LobbyPhase.RUNNING).write());
        }
    }

    public static String full(int seats) {
        return "the match is full: all " + seats + " seats are taken; only the identity that owns one can return";
    }

    static void refuse(Remotes remotes, Remote remote, String reason) {
        remotes.send(remote, Message.of(Message.start(new RefusalEncoder()).reason(reason)));
    }
}
