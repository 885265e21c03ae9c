package dev.lightcone.internal.vote;

import dev.lightcone.internal.vote.Statement.Kind;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.SplittableRandom;
import java.util.TreeMap;
import java.util.function.Consumer;
import java.util.stream.IntStream;

/**
 * One vote among real voters, drawn from a seed. Until it heals, messages are lost and delayed and opinions are random.
 * Afterwards every message arrives soon, and at least one honest voter wants a decision.
 */
final class SeededVote {
    /** What the largest minority does. */
    enum Fault {
        NONE,
        CRASH,
        SILENCE,
        /** It lies until the network heals, and then is silent. */
        LIES_THEN_SILENCE,
        LIES
    }

    private static final long TIMEOUT_NS = 10;
    private static final int MOST_DOUBLINGS = 2;
    private static final int PATIENCE_NS = 2_000;

    private final SplittableRandom random;
    private final Fault fault;
    private final List<Integer> everyone;
    private final int honest;
    private final int firstLeader;
    private final long healsNs;
    private final List<Member> members = new ArrayList<>();
    private final Map<Long, List<Runnable>> arrivals = new HashMap<>();
    private final Map<Statement<String>, Map<Integer, byte[]>> overheard = new HashMap<>();
    private final double[][] loss;
    private long nowNs;

    SeededVote(long seed, int voters, Fault fault) {
        this.fault = fault;
        random = new SplittableRandom(seed);
        everyone = IntStream.range(0, voters).boxed().toList();
        honest = fault == Fault.NONE ? voters : voters / 2 + 1;
        firstLeader = random.nextInt(voters);
        healsNs = random.nextInt(1, 400);
        loss = new double[voters][voters];
        for (int self = 0; self < (fault == Fault.CRASH ? voters : honest); self++) {
            members.add(new Member(self));
        }
    }

    /** Returns what each honest voter has decided, or null where it hasn't, long after the network healed. */
    List<String> decisions() {
        List<Member> survivors = members.subList(0, honest);
        while (nowNs < healsNs + PATIENCE_NS && survivors.stream().anyMatch(it -> it.proof == null)) {
            if (nowNs % (5 * TIMEOUT_NS) == 0) {
                shuffleLoss();
            }
            arrivals.getOrDefault(nowNs, List.of()).forEach(Runnable::run);
            members.forEach(Member::poll);
            if (fault == Fault.LIES || (fault == Fault.LIES_THEN_SILENCE && !isHealed())) {
                lie();
            }
            nowNs++;
        }
        return survivors.stream()
                .map(it -> it.proof == null ? null : it.proof.statement().value())
                .toList();
    }

    private boolean isHealed() {
        return nowNs >= healsNs;
    }

    private <T> T anyOf(T[] options) {
        return options[random.nextInt(options.length)];
    }

    private void shuffleLoss() {
        for (double[] from : loss) {
            for (int to = 0; to < from.length; to++) {
                from[to] = random.nextInt(3) / 2.0;
            }
        }
    }

    private void carry(int from, Member to, Consumer<Member> message) {
        if (isHealed() || random.nextDouble() >= loss[from][to.self]) {
            long delayNs = random.nextLong(1, isHealed() || random.nextBoolean() ? 3 : 3 * TIMEOUT_NS);
            arrivals.computeIfAbsent(nowNs + delayNs, it -> new ArrayList<>()).add(() -> message.accept(to));
        }
    }

    /** Tells one voter anything about its round or the last, joined to the equal votes that honest voters have cast. */
    private void lie() {
        int liar = random.nextInt(honest, everyone.size());
        Member victim = members.get(random.nextInt(honest));
        int round = Math.max(0, victim.voter.round() - random.nextInt(2));
        String value = "wish of " + random.nextInt(everyone.size());
        Kind kind = anyOf(Kind.values());
        Statement<String> statement = new Statement<>(kind, round, kind == Kind.SKIP ? null : value);
        Map<Integer, byte[]> signatures = new TreeMap<>(overheard.getOrDefault(statement, Map.of()));
        signatures.put(liar, new PlainSignatures(liar).sign(statement));
        carry(liar, victim, to -> to.voter.onProposal(liar, round, value));
        carry(liar, victim, to -> to.tally.add(new Votes<>(statement, signatures)));
    }

    private final class Member implements Opinion<String>, Post<String> {
        final int self;
        final Tally<String> tally;
        final Voter<String> voter;
        final boolean isEager;
        final long crashesNs;
        Votes<String> proof;

        Member(int self) {
            this.self = self;
            Signatures<String> signatures = new PlainSignatures(self);
            tally = new Tally<>(everyone, signatures, (one, other) -> {});
            RoundTimer timer = new RoundTimer(() -> TIMEOUT_NS, MOST_DOUBLINGS);
            voter = new Voter<>(
                    self, firstLeader, tally, signatures, this, this, timer, it -> isHealed() || random.nextBoolean());
            isEager = self == 0 || random.nextBoolean();
            crashesNs = self < honest ? Long.MAX_VALUE : random.nextLong(healsNs + 2 * TIMEOUT_NS);
        }

        /** Spreading the proof is the job of the voter's owner. */
        void poll() {
            if (nowNs >= crashesNs) {
                return;
            }
            if (proof == null) {
                proof = voter.poll(nowNs);
            } else if (nowNs % TIMEOUT_NS == 0) {
                send(proof);
            }
        }

        @Override
        public boolean wantsDecision() {
            return isEager;
        }

        @Override
        public String wish() {
            return "wish of " + self;
        }

        @Override
        public Ruling judge(String value, boolean haveAllLed) {
            return isHealed() ? Ruling.RIGHT : anyOf(Ruling.values());
        }

        @Override
        public boolean suspects(int other) {
            return !isHealed() && random.nextInt(10) == 0;
        }

        @Override
        public void propose(int round, String value) {
            tellOthers(to -> to.voter.onProposal(self, round, value));
        }

        @Override
        public void send(Votes<String> votes) {
            overheard.computeIfAbsent(votes.statement(), it -> new TreeMap<>()).putAll(votes.signatures());
            tellOthers(to -> to.tally.add(votes));
        }

        @Override
        public void repeat(Votes<String> votes) {
            send(votes);
        }

        private void tellOthers(Consumer<Member> message) {
            members.stream().filter(to -> to.self != self).forEach(to -> carry(self, to, message));
        }
    }
}
