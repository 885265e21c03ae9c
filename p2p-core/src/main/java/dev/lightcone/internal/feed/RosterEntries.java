package dev.lightcone.internal.feed;

import dev.lightcone.Profile;
import dev.lightcone.Turn;
import dev.lightcone.internal.codecs.wire.BanDecoder;
import dev.lightcone.internal.codecs.wire.BanEncoder;
import dev.lightcone.internal.codecs.wire.Flag;
import dev.lightcone.internal.codecs.wire.PresenceCode;
import dev.lightcone.internal.codecs.wire.Reason;
import dev.lightcone.internal.codecs.wire.SeatChangeDecoder;
import dev.lightcone.internal.codecs.wire.SeatChangeEncoder;
import dev.lightcone.internal.codecs.wire.SeatStateDecoder;
import dev.lightcone.internal.codecs.wire.SeatStateEncoder;
import dev.lightcone.internal.link.PeerKey;
import dev.lightcone.internal.roster.Roster;
import dev.lightcone.internal.roster.SeatState;
import dev.lightcone.internal.setup.SetupCodec;
import dev.lightcone.internal.wire.MalformedException;
import dev.lightcone.internal.wire.Message;
import dev.lightcone.internal.wire.Tape;
import dev.lightcone.internal.wire.Wire;
import java.util.Arrays;
import java.util.Objects;

/** A roster in a feed: the entries by which one differs from another. */
final class RosterEntries {
    private RosterEntries() {}

    /** Returns the entries that lead from one roster to another as it is in a tick. */
    static byte[] between(Roster from, Roster to, long tick) {
        Tape tape = new Tape();
        // First, so that whoever loses a seat knows why.
        for (PeerKey key : to.bans().keys()) {
            if (!from.bans().has(key)) {
                EntryCursor.append(tape, ban(key));
            }
        }
        for (int seat = 0; seat < to.seats(); seat++) {
            SeatState state = to.state(seat, tick);
            if (!state.equals(from.state(seat))) {
                EntryCursor.append(tape, change(state));
            }
        }
        return Arrays.copyOf(tape.array(), tape.length());
    }

    /** Applies what {@link #between} returned, which is untrusted. */
    static Roster applyAll(Roster from, byte[] bytes, long tick) {
        Tape tape = new Tape();
        tape.append(bytes, 0, bytes.length);
        EntryCursor entry = new EntryCursor(tape);
        Roster roster = from;
        for (long position = 0; position < bytes.length; position = entry.end()) {
            MalformedException.unless(entry.moveTo(position, bytes.length), "a roster");
            roster = apply(roster, entry, tick);
        }
        return roster;
    }

    static Roster apply(Roster roster, EntryCursor entry, long tick) {
        if (entry.templateId() == BanDecoder.TEMPLATE_ID) {
            return roster.banning(new PeerKey(Wire.bytes(entry.read(new BanDecoder())::wrapKey)));
        }
        MalformedException.unless(entry.templateId() == SeatChangeDecoder.TEMPLATE_ID, "a roster");
        Message state =
                Message.of(SeatStateDecoder.TEMPLATE_ID, Wire.bytes(entry.read(new SeatChangeDecoder())::wrapState));
        return roster.with(state.decode(new SeatStateDecoder(), RosterEntries::read), tick);
    }

    static Message ban(PeerKey key) {
        return Message.of(Message.start(new BanEncoder()).putKey(key.bytes(), 0, PeerKey.LENGTH));
    }

    static Message change(SeatState state) {
        Profile played = state.playedProfile();
        byte[] profile = SetupCodec.encodeProfile(state.profile());
        byte[] playedProfile = played == null ? new byte[0] : SetupCodec.encodeProfile(played);
        Message encoded = Message.of(Message.start(new SeatStateEncoder())
                .seat((short) state.seat())
                .presence(PresenceCode.valueOf(state.presence().name()))
                .reason(state.reason())
                .isEvicted(Wire.flag(state.isEvicted()))
                .putOwner(
                        Objects.requireNonNullElse(state.owner(), PeerKey.NOBODY)
                                .bytes(),
                        0,
                        PeerKey.LENGTH)
                .putProfile(profile, 0, profile.length)
                .putPlayedProfile(playedProfile, 0, playedProfile.length));
        return Message.of(Message.start(new SeatChangeEncoder()).putState(encoded.array(), 0, encoded.length()));
    }

    private static SeatState read(SeatStateDecoder in) {
        MalformedException.unless(in.reason() != Reason.SBE_UNKNOWN, "a reason");
        PeerKey owner = new PeerKey(Wire.bytes(in::wrapOwner));
        Profile profile = SetupCodec.decodeProfile(Wire.bytes(in::wrapProfile));
        byte[] played = Wire.bytes(in::wrapPlayedProfile);
        return new SeatState(
                in.seat(),
                Turn.Presence.valueOf(in.presence().name()),
                in.reason(),
                in.isEvicted() == Flag.YES,
                owner.equals(PeerKey.NOBODY) ? null : owner,
                profile,
                played.length == 0 ? null : SetupCodec.decodeProfile(played));
    }
}
