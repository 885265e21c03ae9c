package dev.lightcone.net.internal.mesh;

import static java.util.concurrent.TimeUnit.MILLISECONDS;
import static org.assertj.core.api.Assertions.assertThat;

import dev.lightcone.internal.link.Signer;
import dev.lightcone.net.internal.HostAndPort;
import dev.lightcone.net.internal.crypto.Ed25519Signer;
import dev.lightcone.net.internal.crypto.Password;
import dev.lightcone.net.internal.mesh.VirtualInternet.Machine;
import dev.lightcone.net.internal.mesh.VirtualInternet.Nat;
import dev.lightcone.net.internal.referee.LinkLimits;
import dev.lightcone.net.internal.referee.RefereeTransport;
import dev.lightcone.net.internal.relay.RelayNode;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.SplittableRandom;
import java.util.concurrent.Executor;
import java.util.function.BooleanSupplier;

/** Players, relays and referees on a virtual internet, each polled every other millisecond. */
final class Party {
    private static final long STEP_NS = MILLISECONDS.toNanos(2);

    private final Map<Player, Machine> machines = new LinkedHashMap<>();
    private final Map<Machine, RelayNode> relays = new LinkedHashMap<>();
    private final Map<Machine, EchoingReferee> referees = new LinkedHashMap<>();
    private final Map<Machine, Long> uncountedNs = new HashMap<>();
    private final Set<Machine> asleep = new HashSet<>();
    private final SplittableRandom random;

    final VirtualInternet internet;
    final List<Player> running = new ArrayList<>();

    /** That of the players who start from now on, or null. */
    String password;

    /** How often a guest has stretched its password. */
    int stretches;

    Party(long seed) {
        random = new SplittableRandom(seed);
        internet = new VirtualInternet(seed);
    }

    Player start(Nat nat, Way way) {
        return start(internet.machine(nat), way, identity());
    }

    Player start(Machine machine, Way way, Signer signer) {
        return add(machine, new Player(machine, way, signer, password(way), random.split()));
    }

    Player watch(Nat nat, Way way) {
        return watch(nat, way, password(way));
    }

    Player watch(Nat nat, Way way, Password password) {
        Machine machine = internet.machine(nat);
        Signer signer = identity();
        Site site = new Site() {
            @Override
            public List<HostAndPort> addresses() {
                return List.of(HostAndPort.of(machine.address()));
            }
        };
        return add(
                machine,
                new Player(MeshTransport.spectator(machine, way, signer, password, random.split(), site), signer));
    }

    Signer identity() {
        return new Ed25519Signer(Ed25519Signer.newSecret(random));
    }

    EchoingReferee referee(Machine machine, Signer signer, LinkLimits limits) {
        referees.put(
                machine,
                new EchoingReferee(new RefereeTransport(machine, signer, limits, random.split()), signer.key()));
        return referees.get(machine);
    }

    private Player add(Machine machine, Player player) {
        machines.put(player, machine);
        running.add(player);
        return player;
    }

    private long clockNs(Machine machine) {
        return internet.nowNs() - uncountedNs.getOrDefault(machine, 0L);
    }

    private Password password(Way way) {
        if (password == null) {
            return Password.NONE;
        }
        Executor counting = stretching -> {
            stretches++;
            stretching.run();
        };
        return way.isHost() && !(way instanceof Way.Refereed)
                ? Password.ofHost(password, random)
                : Password.ofGuest(password, counting, random);
    }

    Way through(Player peer) {
        return new Way.Join(machine(peer).destination());
    }

    /** Returns a reachable host and its guests, a second after all were seated. */
    List<Player> match(Nat... guests) {
        Player host = start(Nat.NONE, new Way.Host());
        for (Nat nat : guests) {
            start(nat, through(host));
        }
        return seatAll();
    }

    List<Player> seatAll() {
        await(
                3000,
                () -> running.stream().skip(1).allMatch(guest -> running.get(0).hears(guest)));
        Player.seatTogether(running);
        await(3000, this::isMeshed);
        run(1000);
        running.forEach(Player::startMeasuring);
        return List.copyOf(running);
    }

    RelayNode relay(Machine machine) {
        relays.put(machine, new RelayNode(machine, random.split()));
        return relays.get(machine);
    }

    Machine machine(Player player) {
        return machines.get(player);
    }

    void kill(Player player) {
        running.remove(player);
        machine(player).isOn = false;
    }

    /** Lets time pass while some machines sleep. Their network stays off until {@link Machine#isOn} is set. */
    void sleep(long ms, boolean isCounted, List<Machine> sleepers) {
        long startNs = internet.nowNs();
        sleepers.forEach(machine -> machine.isOn = false);
        asleep.addAll(sleepers);
        run(ms);
        asleep.clear();
        if (!isCounted) {
            sleepers.forEach(machine -> uncountedNs.merge(machine, internet.nowNs() - startNs, Long::sum));
        }
    }

    boolean isMeshed() {
        return running.stream()
                .allMatch(one -> running.stream().allMatch(other -> one.equals(other) || one.hears(other)));
    }

    long longestGapMs() {
        return running.stream()
                .flatMapToLong(one ->
                        running.stream().filter(other -> !other.equals(one)).mapToLong(one::longestGapMs))
                .max()
                .orElseThrow();
    }

    void run(long ms) {
        for (long endNs = internet.nowNs() + MILLISECONDS.toNanos(ms); internet.nowNs() < endNs; ) {
            internet.advance(STEP_NS);
            relays.forEach((machine, relay) -> {
                if (!asleep.contains(machine)) {
                    relay.poll(clockNs(machine));
                }
            });
            referees.forEach((machine, referee) -> referee.poll(clockNs(machine)));
            for (Player player : running) {
                if (!asleep.contains(machine(player))) {
                    player.poll(internet.nowNs(), clockNs(machine(player)));
                }
            }
        }
    }

    void await(long mostMs, BooleanSupplier condition) {
        for (long ms = 0; !condition.getAsBoolean(); ms += 2) {
            assertThat(ms).as("virtual milliseconds waited").isLessThan(mostMs);
            run(2);
        }
    }
}
