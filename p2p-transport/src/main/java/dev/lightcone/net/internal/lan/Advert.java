package dev.lightcone.net.internal.lan;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.lightcone.Profile;
import dev.lightcone.Rules;
import dev.lightcone.Setup;
import dev.lightcone.internal.PlainText;
import dev.lightcone.internal.codecs.transport.AdvertDecoder;
import dev.lightcone.internal.codecs.transport.AdvertEncoder;
import dev.lightcone.internal.codecs.transport.DatagramKind;
import dev.lightcone.internal.codecs.transport.SearchEncoder;
import dev.lightcone.internal.link.Poster;
import dev.lightcone.internal.setup.SetupCodec;
import dev.lightcone.net.internal.crypto.Handshake;
import java.net.InetSocketAddress;
import java.nio.BufferUnderflowException;
import java.nio.ByteBuffer;
import java.nio.CharBuffer;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import org.agrona.concurrent.UnsafeBuffer;
import org.jspecify.annotations.Nullable;

/** What a peer answers to a search. */
public record Advert(int party, Poster poster, boolean isPrivate) {
    private static final int ENCODED_SEATS = 2;
    private static final int MAX_NAME_BYTES = 255;

    /** Cuts the names short if they wouldn't all fit in as many bytes as a search has. */
    byte[] encode(long searchId) {
        Rules rules = poster.rules();
        // A setup has a profile for each seat, for which there is no room.
        byte[] setup = SetupCodec.encode(
                Setup.of(rules.withProtection(rules.protection()).withSeats(ENCODED_SEATS), 0));
        ByteBuffer out = ByteBuffer.allocate(SearchEncoder.BLOCK_LENGTH);
        new AdvertEncoder()
                .wrap(new UnsafeBuffer(out.array()), 0)
                .searchId(searchId)
                .party(party)
                .host(poster.match().hashCode() * party)
                .seats((short) rules.seats())
                .openSeats((short) poster.openSeats())
                .isRunning((short) (poster.isRunning() ? 1 : 0))
                .isPrivate((short) (isPrivate ? 1 : 0))
                .setupLength(setup.length)
                .head()
                .kind(DatagramKind.ADVERT);
        out.position(AdvertEncoder.BLOCK_LENGTH).put(setup);
        int namesLeft = poster.players().size();
        for (String name : poster.players()) {
            ByteBuffer cut = ByteBuffer.allocate(Math.min(MAX_NAME_BYTES, out.remaining() / namesLeft-- - 1));
            UTF_8.newEncoder().encode(CharBuffer.wrap(name), cut, true);
            out.put((byte) cut.position()).put(cut.flip());
        }
        return Arrays.copyOf(out.array(), out.position());
    }

    /** Returns null for a datagram that is malformed, or that answers another search. */
    static @Nullable Sighting decode(byte[] datagram, long searchId, InetSocketAddress from) {
        if (datagram.length < AdvertDecoder.BLOCK_LENGTH) {
            return null;
        }
        AdvertDecoder advert =
                new AdvertDecoder().wrap(new UnsafeBuffer(datagram), 0, AdvertDecoder.BLOCK_LENGTH, Handshake.VERSION);
        if (advert.head().kind() != DatagramKind.ADVERT || advert.searchId() != searchId) {
            return null;
        }
        try {
            ByteBuffer in = ByteBuffer.wrap(datagram).position(AdvertDecoder.BLOCK_LENGTH);
            Rules rules =
                    SetupCodec.decode(take(in, advert.setupLength())).rules().withSeats(advert.seats());
            List<String> players = new ArrayList<>();
            while (in.hasRemaining()) {
                String name = new String(take(in, Byte.toUnsignedInt(in.get())), UTF_8);
                players.add(Profile.named(PlainText.of(name)).name());
            }
            return players.size() > rules.seats() || advert.openSeats() > rules.seats()
                    ? null
                    : new Sighting(
                            from,
                            advert.party(),
                            advert.host(),
                            rules,
                            List.copyOf(players),
                            advert.openSeats(),
                            advert.isRunning() != 0,
                            advert.isPrivate() != 0);
        } catch (BufferUnderflowException | IllegalArgumentException e) {
            return null;
        }
    }

    private static byte[] take(ByteBuffer in, int length) {
        byte[] bytes = new byte[length];
        in.get(bytes);
        return bytes;
    }
}
