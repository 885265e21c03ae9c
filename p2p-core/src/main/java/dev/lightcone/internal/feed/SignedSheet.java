package dev.lightcone.internal.feed;

import dev.lightcone.internal.Limits;
import dev.lightcone.internal.codecs.wire.Flag;
import dev.lightcone.internal.codecs.wire.LobbyStateDecoder;
import dev.lightcone.internal.codecs.wire.SignedSheetDecoder;
import dev.lightcone.internal.codecs.wire.SignedSheetEncoder;
import dev.lightcone.internal.link.PeerKey;
import dev.lightcone.internal.link.Signer;
import dev.lightcone.internal.lobby.Sheet;
import dev.lightcone.internal.lobby.SheetCodec;
import dev.lightcone.internal.wire.Hash;
import dev.lightcone.internal.wire.MalformedException;
import dev.lightcone.internal.wire.Message;
import dev.lightcone.internal.wire.Wire;
import java.nio.ByteBuffer;
import java.nio.charset.StandardCharsets;
import java.util.Arrays;
import java.util.List;
import java.util.stream.IntStream;

/**
 * What there is to watch, by the word of a feed's origin. Spectators pass it on as it is.
 *
 * @param isReferee whether the origin is the match's referee, and else one of its players
 * @param owners who else may be an origin by now. The feed says so too, but for a spectator perhaps too late
 */
public record SignedSheet(Sheet sheet, PeerKey origin, boolean isReferee, List<PeerKey> owners, Message message) {
    private static final byte[] DOMAIN = "lightcone sheet".getBytes(StandardCharsets.US_ASCII);

    public static SignedSheet sign(Sheet sheet, Signer signer, boolean isReferee, List<PeerKey> owners) {
        ByteBuffer keys = ByteBuffer.allocate(owners.size() * PeerKey.LENGTH);
        owners.forEach(key -> keys.put(key.bytes()));
        byte[] bytes = SheetCodec.write(sheet).array();
        byte[] signature = new byte[Signer.SIGNATURE_LENGTH];
        signer.sign(statement(bytes, isReferee, keys.array()), Wire.HASH_LENGTH, signature);
        Message message = Message.of(Message.start(new SignedSheetEncoder())
                .putOrigin(signer.key().bytes(), 0, PeerKey.LENGTH)
                .isReferee(Wire.flag(isReferee))
                .putSignature(signature, 0, signature.length)
                .putSheet(bytes, 0, bytes.length)
                .putOwners(keys.array(), 0, keys.capacity()));
        return new SignedSheet(sheet, signer.key(), isReferee, owners, message);
    }

    /** Throws {@link MalformedException} unless the origin that it names has signed it. */
    public static SignedSheet read(Message message, Signer verifier) {
        SignedSheetDecoder in = message.read(new SignedSheetDecoder());
        PeerKey origin = new PeerKey(Wire.bytes(in::wrapOrigin));
        boolean isReferee = in.isReferee() == Flag.YES;
        byte[] bytes = Wire.bytes(in::wrapSheet);
        byte[] keys = Wire.bytes(in::wrapOwners);
        MalformedException.unless(
                verifier.verify(
                        origin, statement(bytes, isReferee, keys), Wire.HASH_LENGTH, Wire.bytes(in::wrapSignature)),
                "a sheet's signature");
        Sheet sheet = SheetCodec.read(Message.of(LobbyStateDecoder.TEMPLATE_ID, bytes));
        // Or a player could spare itself the others' attestations.
        MalformedException.unless(!isReferee || sheet.find(origin).isEmpty(), "a referee");
        List<PeerKey> owners = IntStream.range(0, Math.min(keys.length / PeerKey.LENGTH, Limits.SEATS))
                .mapToObj(i -> new PeerKey(Arrays.copyOfRange(keys, i * PeerKey.LENGTH, (i + 1) * PeerKey.LENGTH)))
                .toList();
        return new SignedSheet(sheet, origin, isReferee, owners, message);
    }

    private static byte[] statement(byte[] sheet, boolean isReferee, byte[] owners) {
        return Hash.of(
                        DOMAIN,
                        new byte[] {(byte) (isReferee ? 1 : 0)},
                        Hash.of(owners).bytes(),
                        sheet)
                .bytes();
    }
}
