package dev.lightcone.benchmarks.referee;

import dev.lightcone.Match;
import dev.lightcone.MatchException;
import dev.lightcone.MatchListener;
import dev.lightcone.Options;
import dev.lightcone.Rules;
import dev.lightcone.benchmarks.games.RandomInput;
import dev.lightcone.benchmarks.games.Tally;
import dev.lightcone.internal.Environment;
import dev.lightcone.internal.link.Signer;
import dev.lightcone.internal.peer.Peer;
import dev.lightcone.net.internal.BindAddress;
import dev.lightcone.net.internal.crypto.Ed25519Signer;
import dev.lightcone.net.internal.crypto.Password;
import dev.lightcone.net.internal.mesh.Destination;
import dev.lightcone.net.internal.mesh.MeshTransport;
import dev.lightcone.net.internal.mesh.Way;
import dev.lightcone.net.internal.port.PlainPort;
import java.io.OutputStream;
import java.net.InetSocketAddress;
import java.util.List;
import java.util.random.RandomGenerator;

/** A whole peer on a socket of its own, which holds a new input in every frame. It has no Aeron driver: no link to a referee uses one. */
final class Client implements AutoCloseable {
    private static final String LOOPBACK = "127.0.0.1";
    private static final Rules RULES =
            Rules.realTime("tally/1", Load.FRAMES_PER_SECOND).withSeats(2);

    private final Match<Tally> match;
    private final RandomInput input;

    private Client(Match<Tally> match, long seed) {
        this.match = match;
        this.input = new RandomInput(seed);
    }

    static Client open(int refereePort, int room, boolean isHost, RandomGenerator entropy) {
        InetSocketAddress address = BindAddress.resolve(LOOPBACK, refereePort);
        Way way =
                new Way.Refereed(new Destination("the referee", List.of(address)), "room-" + room, key -> true, isHost);
        Signer signer = new Ed25519Signer(Ed25519Signer.newSecret(entropy));
        MeshTransport transport = new MeshTransport(bind(room), way, signer, Password.NONE, entropy);
        Environment environment = new Environment(
                transport.forMatch(),
                signer,
                System::nanoTime,
                entropy,
                file -> OutputStream.nullOutputStream(),
                false);
        Options options = Options.defaults().withPlayers(2);
        Match<Tally> match = isHost
                ? Peer.host(environment, RULES, setup -> new Tally(), options)
                : Peer.join(environment, List.of(RULES.gameId()), setup -> new Tally(), options);
        return new Client(match, entropy.nextLong());
    }

    Match<Tally> match() {
        return match;
    }

    void playFrame() {
        input.play(match);
        match.poll(MatchListener.NONE);
    }

    @Override
    public void close() {
        match.close();
    }

    /** Each room comes from an address of its own where the system has more than one on loopback, as Linux does. */
    private static PlainPort bind(int room) {
        try {
            return PlainPort.open(BindAddress.resolve("127.1." + room / 250 + "." + (1 + room % 250), 0));
        } catch (MatchException e) {
            return PlainPort.open(BindAddress.resolve(LOOPBACK, 0));
        }
    }
}
