package dev.lightcone.internal.feed;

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
import java.nio.charset.StandardCharsets;

/**
 * What there is to watch, by the word of a feed's origin. Spectators pass it on as it is.
 *
 * @param isReferee whether the origin is the match's referee, and else one of its players
 */
public record SignedSheet(Sheet sheet, PeerKey origin, boolean isReferee, Message message) {
    private static final byte[] DOMAIN = "lightcone sheet".getBytes(StandardCharsets.US_ASCII);

    public static SignedSheet sign(Sheet sheet, Signer signer, boolean isReferee) {
        byte[] bytes = SheetCodec.write(sheet).array();
        byte[] signature = new byte[Signer.SIGNATURE_LENGTH];
        signer.sign(statement(bytes, isReferee), Wire.HASH_LENGTH, signature);
        Message message = Message.of(Message.start(new SignedSheetEncoder())
                .putOrigin(signer.key().bytes(), 0, PeerKey.LENGTH)
                .isReferee(Wire.flag(isReferee))
                .putSignature(signature, 0, signature.length)
                .putSheet(bytes, 0, bytes.length));
        return new SignedSheet(sheet, signer.key(), isReferee, message);
    }

    /** Throws {@link MalformedException} unless the origin that it names has signed it. */
    public static SignedSheet read(Message message, Signer verifier) {
        SignedSheetDecoder in = message.read(new SignedSheetDecoder());
        PeerKey origin = new PeerKey(Wire.bytes(in::wrapOrigin));
        boolean isReferee = in.isReferee() == Flag.YES;
        byte[] bytes = Wire.bytes(in::wrapSheet);
        MalformedException.unless(
                verifier.verify(origin, statement(bytes, isReferee), Wire.HASH_LENGTH, Wire.bytes(in::wrapSignature)),
                "a sheet's signature");
        Sheet sheet = SheetCodec.read(Message.of(LobbyStateDecoder.TEMPLATE_ID, bytes));
        // Or a player could spare itself the others' attestations.
        MalformedException.unless(!isReferee || sheet.find(origin).isEmpty(), "a referee");
        return new SignedSheet(sheet, origin, isReferee, message);
    }

    private static byte[] statement(byte[] sheet, boolean isReferee) {
        return Hash.of(DOMAIN, new byte[] {(byte) (isReferee ? 1 : 0)}, sheet).bytes();
    }
}
