package dev.lightcone.internal.lobby;

import dev.lightcone.Setup;
import dev.lightcone.internal.Check;
import dev.lightcone.internal.Limits;
import dev.lightcone.internal.codecs.wire.Flag;
import dev.lightcone.internal.codecs.wire.LobbyPhase;
import dev.lightcone.internal.codecs.wire.LobbyStateDecoder;
import dev.lightcone.internal.codecs.wire.LobbyStateEncoder;
import dev.lightcone.internal.link.PeerKey;
import dev.lightcone.internal.roster.Bans;
import dev.lightcone.internal.setup.SetupCodec;
import dev.lightcone.internal.wire.Hash;
import dev.lightcone.internal.wire.MalformedException;
import dev.lightcone.internal.wire.Message;
import dev.lightcone.internal.wire.Wire;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;

/** A {@link Sheet} on the wire. */
public final class SheetCodec {
    private SheetCodec() {}

    public static Message write(Sheet sheet) {
        Sheet.Terms terms = sheet.terms();
        Sheet.Origin origin = Objects.requireNonNullElse(terms.origin(), new Sheet.Origin(0, Hash.ZERO, 0));
        LobbyStateEncoder out =
                Message.start(new LobbyStateEncoder()).draw(sheet.draw()).phase(sheet.phase());
        out.putCalledOffBy(sheet.calledOffBy().bytes(), 0, PeerKey.LENGTH)
                .host((short) terms.hostSeat())
                .isLocked(Wire.flag(terms.isLocked()));
        out.savedTick(origin.tick())
                .putSavedHash(origin.hash().bytes(), 0, Wire.HASH_LENGTH)
                .savedLength(origin.length());
        LobbyStateEncoder.PlayersEncoder players =
                out.playersCount(sheet.players().size());
        for (Sheet.Player player : sheet.players()) {
            byte[] profile = SetupCodec.encodeProfile(player.profile());
            players.next().seat((short) player.seat()).putKey(player.key().bytes(), 0, PeerKey.LENGTH);
            players.isHere(Wire.flag(player.isHere()))
                    .ready(Wire.flag(player.isReady()))
                    .receipt(player.receipt());
            players.putShare(player.share().bytes(), 0, Wire.HASH_LENGTH).putProfile(profile, 0, profile.length);
        }
        LobbyStateEncoder.BannedEncoder banned =
                out.bannedCount(terms.bans().keys().size());
        terms.bans().keys().forEach(key -> banned.next().putKey(key.bytes(), 0, PeerKey.LENGTH));
        byte[] setup = SetupCodec.encode(terms.setup());
        return Message.of(out.putSetup(setup, 0, setup.length));
    }

    public static Sheet read(Message message) {
        Sheet sheet = message.decode(new LobbyStateDecoder(), SheetCodec::read);
        List<Sheet.Player> players = sheet.players();
        MalformedException.unless(
                sheet.phase() != LobbyPhase.NULL_VAL
                        && sheet.phase() != LobbyPhase.SBE_UNKNOWN
                        && sheet.inSeat(sheet.terms().hostSeat())
                                .filter(Sheet.Player::isHere)
                                .isPresent()
                        && players.get(players.size() - 1).seat()
                                < sheet.rules().seats()
                        && players.stream()
                                        .map(Sheet.Player::key)
                                        .filter(key -> !key.equals(PeerKey.NOBODY))
                                        .distinct()
                                        .count()
                                == players.size(),
                "a lobby");
        return sheet;
    }

    private static Sheet read(LobbyStateDecoder in) {
        List<Sheet.Player> players = new ArrayList<>();
        for (LobbyStateDecoder.PlayersDecoder it : in.players()) {
            int lowest = players.isEmpty() ? 0 : players.get(players.size() - 1).seat() + 1;
            players.add(new Sheet.Player(
                    Check.range("a seat", it.seat(), lowest, Limits.SEATS - 1),
                    new PeerKey(Wire.bytes(it::wrapKey)),
                    SetupCodec.decodeProfile(Wire.bytes(it::wrapProfile)),
                    it.isHere() == Flag.YES,
                    it.ready() == Flag.YES,
                    Hash.read(it::wrapShare),
                    it.receipt()));
        }
        List<PeerKey> banned = new ArrayList<>();
        in.banned().forEach(it -> banned.add(new PeerKey(Wire.bytes(it::wrapKey))));
        Sheet.Origin origin = in.savedLength() == 0
                ? null
                : new Sheet.Origin(
                        Check.range("a saved tick", in.savedTick(), 0, Limits.SAVED_TICK),
                        Hash.read(in::wrapSavedHash),
                        Check.range("a saved state's length", in.savedLength(), 1, Limits.STATE_BYTES));
        Setup setup = SetupCodec.decode(Wire.bytes(in::wrapSetup));
        Sheet.Terms terms = new Sheet.Terms(setup, in.host(), in.isLocked() == Flag.YES, new Bans(banned), origin);
        return new Sheet(in.draw(), in.phase(), new PeerKey(Wire.bytes(in::wrapCalledOffBy)), players, terms);
    }
}
