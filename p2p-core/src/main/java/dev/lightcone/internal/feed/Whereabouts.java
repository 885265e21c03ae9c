package dev.lightcone.internal.feed;

import dev.lightcone.internal.codecs.wire.IntroductionEncoder;
import dev.lightcone.internal.codecs.wire.ReferralEncoder;
import dev.lightcone.internal.codecs.wire.SourcesDecoder;
import dev.lightcone.internal.codecs.wire.SourcesEncoder;
import dev.lightcone.internal.link.PeerKey;
import dev.lightcone.internal.link.Transport;
import dev.lightcone.internal.remote.Remote;
import dev.lightcone.internal.wire.MalformedException;
import dev.lightcone.internal.wire.Message;
import dev.lightcone.internal.wire.Wire;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;

/** A peer that a spectator may ask for the feed, and what its transport needs to find it. */
@SuppressWarnings("ArrayRecordComponent") // Never compared.
public record Whereabouts(PeerKey key, byte[] hint) {
    private static final int MOST = 24;

    public static Whereabouts of(Remote remote, Transport transport) {
        return new Whereabouts(remote.key(), transport.whereabouts(remote.link()));
    }

    static Message write(List<Whereabouts> all) {
        SourcesEncoder out = Message.start(new SourcesEncoder());
        // The nearest are the likeliest to have room, and the players the likeliest to stay.
        List<Whereabouts> some = all.size() <= MOST
                ? all
                : Stream.concat(all.stream().limit(MOST / 2), all.stream().skip(all.size() - MOST / 2))
                        .toList();
        SourcesEncoder.PeersEncoder peers = out.peersCount(some.size());
        some.forEach(it ->
                peers.next().putKey(it.key.bytes(), 0, PeerKey.LENGTH).putWhereabouts(it.hint, 0, it.hint.length));
        return Message.of(out);
    }

    static List<Whereabouts> read(Message message) {
        return message.decode(new SourcesDecoder(), in -> {
            List<Whereabouts> all = new ArrayList<>();
            for (SourcesDecoder.PeersDecoder it : in.peers()) {
                all.add(new Whereabouts(new PeerKey(Wire.bytes(it::wrapKey)), Wire.bytes(it::wrapWhereabouts)));
            }
            MalformedException.unless(all.size() <= MOST, "a list of sources");
            return all;
        });
    }

    Message referral(PeerKey origin) {
        return Message.of(Message.start(new ReferralEncoder())
                .putKey(key.bytes(), 0, PeerKey.LENGTH)
                .putOrigin(origin.bytes(), 0, PeerKey.LENGTH)
                .putWhereabouts(hint, 0, hint.length));
    }

    Message introduction() {
        return Message.of(Message.start(new IntroductionEncoder())
                .putKey(key.bytes(), 0, PeerKey.LENGTH)
                .putWhereabouts(hint, 0, hint.length));
    }
}
