package dev.lightcone.internal.lobby;

import dev.lightcone.Profile;
import dev.lightcone.internal.codecs.wire.LobbyPhase;
import dev.lightcone.internal.link.PeerKey;
import dev.lightcone.internal.wire.Hash;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** Who sits where in a host's lobby, and for whom a seat is kept. */
final class Seating {
    /** One player. Its part in the draw is the host's to fill in. */
    static final class Member {
        final PeerKey key;
        Profile profile;
        boolean isHere;
        boolean isReady;
        /** Whether it comes from a saved match, and so keeps its seat and profile whether it is here or not. */
        boolean isSaved;

        long receipt;
        LobbyPhase done = LobbyPhase.OPEN;
        Hash commitment = Hash.ZERO;
        Hash share = Hash.ZERO;

        Member(PeerKey key, Profile profile) {
            this.key = key;
            this.profile = profile;
        }
    }

    private final @Nullable Member[] seats;
    /** Until a seat is chosen for somebody, the players fill the lowest. */
    private boolean isArranged;

    Seating(int count) {
        seats = new Member[count];
    }

    /** Returns the key's seat, or -1. */
    int seatOf(PeerKey key) {
        return IntStream.range(0, seats.length)
                .filter(seat -> Optional.ofNullable(seats[seat])
                        .filter(it -> it.key.equals(key))
                        .isPresent())
                .findFirst()
                .orElse(-1);
    }

    @Nullable
    Member inSeat(int seat) {
        return seat >= 0 && seat < seats.length ? seats[seat] : null;
    }

    @Nullable
    Member find(PeerKey key) {
        return inSeat(seatOf(key));
    }

    List<Member> all() {
        return Arrays.stream(seats).filter(Objects::nonNull).toList();
    }

    List<Member> here() {
        return all().stream().filter(it -> it.isHere).toList();
    }

    int emptySeats() {
        return seats.length - all().size();
    }

    Member keep(int seat, PeerKey key, Profile profile) {
        Member member = new Member(key, profile);
        seats[seat] = member;
        isArranged = true;
        return member;
    }

    /** Seats a player where it is expected, or else in the lowest empty seat, of which there must be one. */
    Member enter(PeerKey key, Profile profile) {
        Member member = find(key);
        if (member == null) {
            member = new Member(key, profile);
            seats[Arrays.asList(seats).indexOf(null)] = member;
        }
        member.profile = member.isSaved ? member.profile : profile;
        member.isHere = true;
        return member;
    }

    void leave(Member member) {
        member.isHere = false;
        member.isReady = false;
        if (!member.isSaved) {
            clear(member);
        }
    }

    void clear(Member member) {
        int seat = seatOf(member.key);
        if (isArranged) {
            seats[seat] = null;
        } else {
            System.arraycopy(seats, seat + 1, seats, seat, seats.length - seat - 1);
            seats[seats.length - 1] = null;
        }
    }

    void swap(int seat, int otherSeat) {
        Collections.swap(Arrays.asList(seats), seat, otherSeat);
        isArranged = true;
    }

    List<Sheet.Player> players(LobbyPhase phase) {
        List<Sheet.Player> players = new ArrayList<>();
        for (int seat = 0; seat < seats.length; seat++) {
            Member it = seats[seat];
            if (it != null) {
                Hash share =
                        switch (it.isHere ? phase : LobbyPhase.OPEN) {
                            case REVEAL -> it.commitment;
                            case LOAD -> it.share;
                            default -> Hash.ZERO;
                        };
                players.add(new Sheet.Player(seat, it.key, it.profile, it.isHere, it.isReady, share, it.receipt));
            }
        }
        return players;
    }
}
