package dev.lightcone.internal.remote;

import dev.lightcone.internal.codecs.wire.StatusDecoder;
import dev.lightcone.internal.link.PeerKey;
import dev.lightcone.internal.link.Transport;
import dev.lightcone.internal.time.Time;
import dev.lightcone.internal.time.Timings;
import dev.lightcone.internal.wire.Packet;
import java.util.random.RandomGenerator;

/** Another peer, with or without a seat. */
public final class Remote {

    private final int link;
    private final PeerKey key;
    private final Time time;
    private final LinkMeter meter = new LinkMeter();
    private final RemoteStatus status = new RemoteStatus();
    private final Channel channel;
    private int seat = -1;
    private long heardNs;
    private long spokeNs;
    private long bytesSent;
    private long bytesReceived;

    Remote(int link, PeerKey key, Time time, DeflateBudget deflating, RandomGenerator entropy) {
        this.link = link;
        this.key = key;
        this.time = time;
        channel = new Channel(link, meter, time, deflating, entropy);
        heardNs = time.nowNs();
        spokeNs = heardNs;
    }

    public int link() {
        return link;
    }

    public PeerKey key() {
        return key;
    }

    /** Returns its seat in the running match, or -1. */
    public int seat() {
        return seat;
    }

    public LinkMeter meter() {
        return meter;
    }

    public RemoteStatus status() {
        return status;
    }

    public Channel channel() {
        return channel;
    }

    /** Returns for how long nothing has come from it. */
    public long quietNs() {
        return time.since(heardNs);
    }

    /** Returns for how long no status has come. A restarted process answers the channel long before it has one. */
    public long silenceNs() {
        return time.since(spokeNs);
    }

    public boolean isSilent() {
        return silenceNs() > Timings.SILENCE_NS;
    }

    /** Returns whether packets have lately gone both ways. */
    public boolean isConnected() {
        return time.since(meter.sampledNs()) <= Timings.SILENCE_NS;
    }

    public long bytesSent() {
        return bytesSent;
    }

    public long bytesReceived() {
        return bytesReceived;
    }

    public void onPacket(int length) {
        heardNs = time.nowNs();
        bytesReceived += length;
    }

    /** Returns false if the status is older than one already taken. */
    public boolean onStatus(StatusDecoder status) {
        boolean isNewest = meter.onStatus(status, time.nowNs());
        if (isNewest) {
            spokeNs = time.nowNs();
            this.status.onStatus(status, time.nowNs() - meter.ageNs());
        }
        return isNewest;
    }

    public void send(Packet packet) {
        bytesSent += packet.send(link);
    }

    public void sendCopy(Packet packet) {
        bytesSent += packet.sendCopy(link);
    }

    void seatAt(int newSeat) {
        seat = newSeat;
    }

    int flushMessages(Packet packet) {
        int bytes = channel.flushMessages(quietNs() > Timings.SILENCE_NS, packet);
        bytesSent += bytes;
        return bytes;
    }

    int flushBulk(Transport transport, Packet packet) {
        int bytes = channel.flushBulk(quietNs() > Timings.SILENCE_NS, transport, packet);
        bytesSent += bytes;
        return bytes;
    }
}
