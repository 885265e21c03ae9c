package dev.lightcone.internal.verdict;

import dev.lightcone.Profile;
import dev.lightcone.internal.codecs.wire.AskSeatDecoder;
import dev.lightcone.internal.codecs.wire.AskSeatEncoder;
import dev.lightcone.internal.link.PeerKey;
import dev.lightcone.internal.link.Signer;
import dev.lightcone.internal.link.Transport;
import dev.lightcone.internal.remote.Remote;
import dev.lightcone.internal.remote.Remotes;
import dev.lightcone.internal.roster.History;
import dev.lightcone.internal.roster.Roster;
import dev.lightcone.internal.roster.Verdict;
import dev.lightcone.internal.setup.SetupCodec;
import dev.lightcone.internal.time.Time;
import dev.lightcone.internal.time.Timings;
import dev.lightcone.internal.wire.Hash;
import dev.lightcone.internal.wire.MalformedException;
import dev.lightcone.internal.wire.Message;
import dev.lightcone.internal.wire.Notary;
import dev.lightcone.internal.wire.Seats;
import dev.lightcone.internal.wire.Wire;
import java.nio.ByteBuffer;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.Iterator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;

/** The newcomers that wait for a free seat. Each signs its profile, and every voter passes that on. */
public final class Applicants {
    private record Application(Profile profile, ByteBuffer signature, long heardNs) {}

    private final Time time;
    private final History history;
    private final Remotes remotes;
    private final Notary notary;
    private final Map<PeerKey, Application> applications = new LinkedHashMap<>();

    public Applicants(Time time, History history, Remotes remotes, Notary notary) {
        this.time = time;
        this.history = history;
        this.remotes = remotes;
        this.notary = notary;
    }

    /** Returns the message with which this peer asks for a seat. */
    public static Message application(Notary notary, Profile profile) {
        byte[] encoded = SetupCodec.encodeProfile(profile);
        AskSeatEncoder out =
                Message.start(new AskSeatEncoder()).putKey(notary.key().bytes(), 0, PeerKey.LENGTH);
        out.putSignature(notary.sign(statement(notary, encoded)), 0, Signer.SIGNATURE_LENGTH);
        return Message.of(out.putProfile(encoded, 0, encoded.length));
    }

    public void onAskSeat(Remote from, Message message) {
        AskSeatDecoder in = message.read(new AskSeatDecoder());
        PeerKey key = new PeerKey(Wire.bytes(in::wrapKey));
        Roster roster = history.roster();
        prune();
        // More than there are seats, since the voters hear of them in different orders.
        boolean hasRoom = roster.open() != 0 && applications.size() < Transport.MAX_LINKS;
        if (hasRoom
                && roster.seatOf(key) < 0
                && !roster.bans().has(key)
                && !applications.containsKey(key)
                && (from.seat() >= 0 || from.key().equals(key))) {
            byte[] signature = Wire.bytes(in::wrapSignature);
            byte[] encoded = Wire.bytes(in::wrapProfile);
            MalformedException.unless(
                    in.encodedLength() == message.length()
                            && notary.isSignedBy(key, statement(notary, encoded), signature),
                    "a request for a seat");
            applications.put(
                    key,
                    new Application(
                            message.decode(in, unused -> SetupCodec.decodeProfile(encoded)),
                            ByteBuffer.wrap(signature),
                            time.nowNs()));
            remotes.send(roster.present(), message);
        }
    }

    /** Gives the lowest free seats to those who asked first. */
    List<Verdict.Claim> wish() {
        if (applications.isEmpty()) {
            return List.of();
        }
        prune();
        List<Verdict.Claim> claims = new ArrayList<>();
        Iterator<Integer> free = Seats.list(history.roster().open()).iterator();
        applications.forEach((key, application) -> {
            if (free.hasNext() && claims.size() < Verdict.MOST_CLAIMS) {
                claims.add(new Verdict.Claim(free.next(), key, application.profile, application.signature));
            }
        });
        return claims;
    }

    /** Goes by the claims' own signatures: an applicant could tell each voter of another profile, or only some of any. */
    Map<PeerKey, Profile> seen(Verdict verdict) {
        Map<PeerKey, Profile> signed = new HashMap<>();
        for (Verdict.Claim it : verdict.claims()) {
            if (notary.isSignedBy(
                    it.key(), statement(notary, SetupCodec.encodeProfile(it.profile())), it.signatureBytes())) {
                signed.put(it.key(), it.profile());
            }
        }
        return signed;
    }

    private void prune() {
        applications
                .entrySet()
                .removeIf(it -> history.roster().seatOf(it.getKey()) >= 0
                        || history.roster().bans().has(it.getKey())
                        || time.since(it.getValue().heardNs) > Timings.SEAT_REQUEST_NS);
    }

    private static Hash statement(Notary notary, byte[] profile) {
        return notary.statement(AskSeatEncoder.TEMPLATE_ID, Hash.of(profile));
    }
}
