package dev.lightcone.net.internal.mesh;

import static java.util.concurrent.TimeUnit.MILLISECONDS;

import dev.lightcone.Match;
import dev.lightcone.MatchListener;
import dev.lightcone.Options;
import dev.lightcone.Rules;
import dev.lightcone.SeatStatus;
import dev.lightcone.internal.Environment;
import dev.lightcone.internal.link.Signer;
import dev.lightcone.internal.link.Transport;
import dev.lightcone.internal.peer.Peer;
import dev.lightcone.internal.referee.RefereeServer;
import dev.lightcone.net.Tally;
import dev.lightcone.net.internal.HostAndPort;
import dev.lightcone.net.internal.crypto.Ed25519Signer;
import dev.lightcone.net.internal.crypto.Password;
import dev.lightcone.net.internal.invitation.Invitation;
import dev.lightcone.net.internal.invitation.InvitationText;
import dev.lightcone.net.internal.mesh.VirtualInternet.Machine;
import dev.lightcone.net.internal.mesh.VirtualInternet.Nat;
import dev.lightcone.net.internal.referee.LinkLimits;
import dev.lightcone.net.internal.referee.RefereeTransport;
import dev.lightcone.net.internal.relay.RelayNode;
import java.io.OutputStream;
import java.net.InetAddress;
import java.util.ArrayList;
import java.util.List;
import java.util.SplittableRandom;
import java.util.function.BooleanSupplier;

/** Real matches on the real transport, on a virtual internet. */
final class VirtualMatches {
    private static final long STEP_MS = 5;

    /** One run of a player's program. */
    record Program(Machine machine, Signer signer, Match<Tally> match) {
        String invitation() {
            return match.invitation().orElseThrow();
        }

        boolean playsWith(Program other) {
            return match.isPlaying()
                    && other.match.isPlaying()
                    && match.status(other.match.seat()).presence() == SeatStatus.Presence.PRESENT;
        }

        Way address() {
            return new Way.Join(machine.destination());
        }
    }

    final SplittableRandom random = new SplittableRandom(1);
    final VirtualInternet internet = new VirtualInternet(1);
    private final List<Program> running = new ArrayList<>();
    private final List<RelayNode> relays = new ArrayList<>();

    private final List<RefereeServer> referees = new ArrayList<>();

    Rules rules = Rules.realTime("tally/1", 10).withSeats(4);
    Options options = Options.defaults();

    /** How many a host waits for. */
    int players = 2;

    Signer identity() {
        return new Ed25519Signer(Ed25519Signer.newSecret(random));
    }

    Destination relay() {
        Machine machine = internet.machine(Nat.NONE);
        relays.add(new RelayNode(machine, random.split()));
        return machine.destination();
    }

    Destination referee() {
        Machine machine = internet.machine(Nat.NONE);
        Signer signer = identity();
        Transport transport = new RefereeTransport(machine, signer, LinkLimits.forRooms(1, 1), random.split());
        referees.add(new RefereeServer(
                environment(transport, signer), new RefereeServer.Limits(1, 1, 64 << 20), null, line -> {}));
        return machine.destination();
    }

    Program watch(Nat nat, Way way) {
        Machine machine = internet.machine(nat);
        Signer signer = identity();
        Transport transport = MeshTransport.spectator(machine, way, signer, Password.NONE, random.split(), Site.NONE)
                .forMatch();
        Match<Tally> match = Peer.watch(environment(transport, signer), List.of(rules.gameId()), Tally::new, options);
        running.add(new Program(machine, signer, match));
        return running.get(running.size() - 1);
    }

    Program host(Password password) {
        return start(Nat.NONE, new Way.Host(), password);
    }

    Program join(Nat nat, String invitation) {
        return join(nat, invitation, identity());
    }

    Program join(Nat nat, String word, Signer signer) {
        Invitation invitation = InvitationText.read(word);
        List<Destination> destinations = invitation.addresses().stream()
                .map(address -> address.resolve(InetAddress::getAllByName))
                .toList();
        Password password = invitation.secret() == null ? Password.NONE : Password.ofInvited(invitation.secret());
        return start(internet.machine(nat), new Way.Invited(invitation, destinations), password, signer);
    }

    Program start(Nat nat, Way way, Password password) {
        return start(internet.machine(nat), way, password, identity());
    }

    /** Its invitations name these machines, and then its own. */
    Program start(Machine machine, Way way, Password password, Signer signer, Machine... alsoNamed) {
        List<HostAndPort> addresses = new ArrayList<>();
        for (Machine other : alsoNamed) {
            addresses.add(HostAndPort.of(other.address()));
        }
        addresses.add(HostAndPort.of(machine.address()));
        Site site = new Site() {
            @Override
            public List<HostAndPort> addresses() {
                return addresses;
            }
        };
        machine.isOn = true;
        Environment environment =
                environment(new MeshTransport(machine, way, signer, password, random.split(), site).forMatch(), signer);
        Match<Tally> match = way.isHost()
                ? Peer.host(environment, rules, Tally::new, options.withPlayers(players))
                : Peer.join(environment, List.of(rules.gameId()), Tally::new, options);
        running.add(new Program(machine, signer, match));
        return running.get(running.size() - 1);
    }

    Program rematch(Program finished) {
        Program next = new Program(
                finished.machine, finished.signer, finished.match.rematch().orElseThrow());
        running.set(running.indexOf(finished), next);
        return next;
    }

    void kill(Program program) {
        running.remove(program);
        program.machine.isOn = false;
    }

    void awaitPlaying(Program... programs) {
        List<Program> all = List.of(programs);
        await(() -> all.stream().allMatch(one -> all.stream().allMatch(one::playsWith)));
    }

    /** Returns the kind of its outcome, and the message. */
    String awaitEnd(Program program) {
        await(() -> !program.match.isOpen());
        return program.match
                .outcome()
                .map(end -> end.kind() + ": " + end.message())
                .orElseThrow();
    }

    void await(BooleanSupplier condition) {
        for (long ms = 0; !condition.getAsBoolean(); ms += STEP_MS) {
            if (ms > 20_000) {
                throw new AssertionError("after 20 s of virtual time: "
                        + running.stream()
                                .map(each -> each.match.phase() + " " + each.match.outcome())
                                .toList());
            }
            run(STEP_MS);
        }
    }

    void run(long ms) {
        for (long done = 0; done < ms; done += STEP_MS) {
            internet.advance(MILLISECONDS.toNanos(STEP_MS));
            relays.forEach(relay -> relay.poll(internet.nowNs()));
            referees.forEach(RefereeServer::poll);
            running.forEach(program -> program.match.poll(MatchListener.NONE));
        }
    }

    private Environment environment(Transport transport, Signer signer) {
        return new Environment(
                transport, signer, internet::nowNs, random.split(), file -> OutputStream.nullOutputStream(), false);
    }
}
