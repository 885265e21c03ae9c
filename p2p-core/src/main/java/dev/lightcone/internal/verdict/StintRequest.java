package dev.lightcone.internal.verdict;

import dev.lightcone.internal.codecs.wire.AskStintDecoder;
import dev.lightcone.internal.codecs.wire.AskStintEncoder;
import dev.lightcone.internal.codecs.wire.Flag;
import dev.lightcone.internal.link.Signer;
import dev.lightcone.internal.roster.Roster;
import dev.lightcone.internal.wire.Hash;
import dev.lightcone.internal.wire.MalformedException;
import dev.lightcone.internal.wire.Message;
import dev.lightcone.internal.wire.Notary;
import dev.lightcone.internal.wire.Seats;
import dev.lightcone.internal.wire.Wire;

/**
 * An absent seat's signed wish to be admitted by the next verdict. Fences carry it, so that nobody can make the others
 * wait for a seat that hasn't asked.
 */
public record StintRequest(int seat, long ticket, boolean wasAway, Message signed) {
    public static StintRequest sign(Notary notary, Roster parent, int seat, long ticket, boolean wasAway) {
        AskStintEncoder out = Message.start(new AskStintEncoder())
                .parent(parent.hash().tag())
                .seat((short) seat)
                .ticket(ticket)
                .wasAway(Wire.flag(wasAway));
        out.putSignature(notary.sign(statement(notary, parent, seat, ticket, wasAway)), 0, Signer.SIGNATURE_LENGTH);
        return new StintRequest(seat, ticket, wasAway, Message.of(out));
    }

    static StintRequest read(Message message, Notary notary, Roster parent) {
        AskStintDecoder in = message.read(new AskStintDecoder());
        boolean wasAway = in.wasAway() == Flag.YES;
        Hash statement = statement(notary, parent, in.seat(), in.ticket(), wasAway);
        MalformedException.unless(
                message.length() == AskStintDecoder.BLOCK_LENGTH
                        && notary.isSignedBy(parent.owner(in.seat()), statement, Wire.bytes(in::wrapSignature))
                        && Seats.has(parent.absent(), in.seat()),
                "a request for a stint");
        return new StintRequest(in.seat(), in.ticket(), wasAway, message);
    }

    private static Hash statement(Notary notary, Roster parent, int seat, long ticket, boolean wasAway) {
        return notary.statement(AskStintEncoder.TEMPLATE_ID, parent.hash(), seat, ticket, wasAway ? 1 : 0);
    }
}
