package dev.lightcone.net.internal.mesh;

import dev.lightcone.internal.codecs.transport.Service;
import dev.lightcone.net.internal.crypto.Password;
import dev.lightcone.net.internal.node.Dial;
import dev.lightcone.net.internal.node.Node;
import dev.lightcone.net.internal.node.Remote;
import org.jspecify.annotations.Nullable;

/** A guest's way in through any peer of the match whose port it can reach. */
final class AddressEntrance implements Entrance {
    private final Destination destination;
    private final Password password;
    private final Dial dial;
    private final Caller caller;
    private final Contact contact;
    private boolean isSeated;

    AddressEntrance(Node node, Contact contact, Destination destination, Password password) {
        this.destination = destination;
        this.password = password;
        this.dial = Dial.anyone(Service.PEER, password);
        this.caller = new Caller(node.dialler(), dial, destination);
        this.contact = contact;
    }

    @Override
    public void upkeep(long nowNs) {
        if ((isSeated && dial.answered() != null) || !contact.isWanted()) {
            caller.stop();
            return;
        }
        caller.upkeep(nowNs);
        Remote answered = dial.answered();
        if (answered != null && answered.hasSession()) {
            contact.choose(answered);
        }
    }

    @Override
    public @Nullable Link contact() {
        return contact.connected();
    }

    @Override
    public void onSeated() {
        isSeated |= contact.connected() != null;
    }

    @Override
    public @Nullable Failure failure() {
        Dial.Rebuff rebuff = dial.rebuff();
        return rebuff == null || isSeated ? null : Refusals.of(rebuff, name(), password);
    }

    @Override
    public String name() {
        return destination.name();
    }
}
