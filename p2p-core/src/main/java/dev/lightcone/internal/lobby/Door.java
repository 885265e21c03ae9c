package dev.lightcone.internal.lobby;

import dev.lightcone.Rules;
import dev.lightcone.internal.Check;
import dev.lightcone.internal.codecs.wire.HelloDecoder;
import dev.lightcone.internal.codecs.wire.HelloEncoder;
import dev.lightcone.internal.codecs.wire.LobbyPhase;
import dev.lightcone.internal.codecs.wire.Purpose;
import dev.lightcone.internal.codecs.wire.RefusalEncoder;
import dev.lightcone.internal.link.PeerKey;
import dev.lightcone.internal.link.Transport;
import dev.lightcone.internal.remote.Remote;
import dev.lightcone.internal.remote.Remotes;
import dev.lightcone.internal.roster.Roster;
import dev.lightcone.internal.wire.Message;
import dev.lightcone.internal.wire.Wire;
import java.nio.charset.StandardCharsets;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** Checks a newcomer's Hello, and tells it why if it can't come in. A refusal may be lost, so each Hello gets one. */
public final class Door {
    public static final String KICKED = "this player was kicked from the match, and can't come back";

    public static final String FINISHED = "the match has finished; ask the host to open another";
    static final String LOCKED = "the host has locked the match; ask the host to unlock it";

    private static final int MOST_NOTICES = 256;

    /** They share one packet with the rest of a Hello. */
    private static final int MOST_GAME_ID_BYTES = Transport.MAX_PACKET_BYTES - 16;

    private record Notice(int visit, String reason) {}

    private final Remotes remotes;
    /** Why each of those was sent away who may still think that they are in the lobby. */
    private final Map<PeerKey, Notice> notices = new LinkedHashMap<>();
    /** By link, the visit of its last Hello. */
    private final int[] visits = new int[Transport.MAX_LINKS];

    public Door(Remotes remotes) {
        this.remotes = remotes;
    }

    /** Returns why a key that has no seat in a running match can get none; null if it can. */
    public static @Nullable String refusal(Roster roster, PeerKey key) {
        if (roster.bans().has(key)) {
            return KICKED;
        }
        return roster.open() != 0 ? null : roster.free() != 0 ? LOCKED : full(roster.owners().length);
    }

    static String full(int seats) {
        return "the match is full: all " + seats + " seats are taken; only the identity that owns one can return";
    }

    /** Returns the games' ids as rules spell them, or throws if they don't fit a Hello. */
    public static List<String> checked(List<String> gameIds) {
        Check.range(
                "the bytes of all game ids",
                String.join("\n", gameIds).getBytes(StandardCharsets.UTF_8).length,
                1,
                MOST_GAME_ID_BYTES);
        return gameIds.stream().map(id -> Rules.realTime(id, 1).gameId()).toList();
    }

    /** Returns why two builds can't play together. */
    public static String otherVersion(String who, int theirs) {
        return who + " speaks version " + Wire.VERSION + " of Lightcone's protocol, and this peer version " + theirs;
    }

    public static Message hello(int visit, Purpose purpose, List<String> gameIds) {
        return Message.of(Message.start(new HelloEncoder())
                .wireVersion(Wire.VERSION)
                .purpose(purpose)
                .visit(visit)
                .gameIds(String.join("\n", gameIds)));
    }

    /** Answers a Hello for a running match. One who has a seat and wants nothing is still loading. */
    public void answer(Remote from, HelloDecoder hello, Sheet sheet, Roster roster, boolean isOver) {
        if ((hello.purpose() != Purpose.PLAY && from.seat() >= 0) || !admits(from, hello, sheet.rules())) {
            return;
        }
        from.status().forget();
        String refusal = isOver ? FINISHED : from.seat() < 0 ? refusal(roster, from.key()) : null;
        if (refusal != null) {
            refuse(from, refusal);
        } else if (from.channel().isIdle()) {
            from.channel().send(SheetCodec.write(sheet.in(LobbyPhase.RUNNING)));
        }
    }

    /** Returns whether the caller plays this game in this version, and hasn't missed being sent away; else refuses it. */
    public boolean admits(Remote from, HelloDecoder hello, Rules rules) {
        String gameIds = Wire.text(hello::wrapGameIds);
        visits[from.link()] = hello.visit();
        Notice notice = notices.get(from.key());
        String refusal = notice != null && notice.visit == hello.visit() ? notice.reason : null;
        if (hello.wireVersion() != Wire.VERSION) {
            refusal = otherVersion("the match", hello.wireVersion()) + "; use the same build as the host";
        } else if (gameIds.lines().noneMatch(rules.gameId()::equals)) {
            String theirs =
                    gameIds.substring(0, Math.min(gameIds.length(), 128)).replace("\n", " or ");
            refusal = "the match plays " + rules.gameId() + ", and this peer " + theirs
                    + "; use the same game and build as the host";
        }
        if (refusal != null) {
            refuse(from, refusal);
        }
        return refusal == null;
    }

    void sendAway(Remote guest, String reason) {
        if (notices.size() == MOST_NOTICES) {
            notices.remove(notices.keySet().iterator().next());
        }
        notices.put(guest.key(), new Notice(visits[guest.link()], reason));
        refuse(guest, reason);
    }

    public void refuse(Remote remote, String reason) {
        remotes.send(remote, Message.of(Message.start(new RefusalEncoder()).reason(reason)));
    }
}
