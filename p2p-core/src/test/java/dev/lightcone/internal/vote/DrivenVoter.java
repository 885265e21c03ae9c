package dev.lightcone.internal.vote;

import static dev.lightcone.internal.vote.Statements.VALUES;

import dev.lightcone.internal.vote.Statement.Kind;
import java.lang.reflect.Field;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;

/** A real voter and its tally, whose every input, opinion and timeout is a {@linkplain Choices choice}. */
final class DrivenVoter implements Opinion<String>, Post<String> {
    /**
     * All that a voter's later votes depend on. Left out are which certificates it has passed on, the others' votes
     * within certificates, its own in rounds that it has left, and proposals for rounds that have a certificate: it
     * reads none of them to vote.
     */
    record Fingerprint(int round, boolean isActive, List<?> held, int signed, Map<?, ?> proposals) {}

    private static final long TIMEOUT_NS = 1;
    private static final List<Ruling> RULINGS = List.of(Ruling.values());
    private static final List<String> WISHES = Arrays.asList(null, VALUES.get(0), VALUES.get(1));
    private static final Field PROPOSALS = proposalsField();

    private final int self;
    private final int voters;
    private final int rounds;
    private final List<Integer> everyone;
    private final List<Runnable> inputs = new ArrayList<>();
    private Choices choices;
    private Tally<String> tally;
    private Voter<String> voter;
    private long nowNs;
    private int signed;
    private int judgedRight;
    private String decided;

    DrivenVoter(int self, int voters, int rounds) {
        this.self = self;
        this.voters = voters;
        this.rounds = rounds;
        everyone = IntStream.range(0, voters).boxed().toList();
        int[] others = IntStream.range(0, voters).filter(it -> it != self).toArray();
        inputs.add(this::poll);
        VALUES.forEach(value -> inputs.add(() -> hearProposal(value)));
        for (Statement<String> statement : Statements.list(Statements.before(rounds))) {
            Votes<String> certificate = PlainSignatures.votes(statement, others);
            // The last round's skip certificate would only lead out of the explored rounds.
            if (statement.kind() != Kind.SKIP || statement.round() < rounds - 1) {
                inputs.add(() -> hear(certificate));
            }
        }
    }

    /** Starts over with a new voter, and takes it through these steps. */
    void replay(List<Choices> steps) {
        Signatures<String> signatures = new PlainSignatures(self);
        tally = new Tally<>(everyone, signatures, (first, second) -> {});
        voter = new Voter<>(self, 0, tally, signatures, this, this, new RoundTimer(() -> TIMEOUT_NS, 0), it -> true);
        signed = 0;
        decided = null;
        steps.forEach(step -> step(step.again()));
    }

    /** Gives the voter one input: a certificate, a poll, or a proposal and a poll. */
    void step(Choices way) {
        choices = way;
        judgedRight = 0;
        choices.among(inputs).run();
    }

    Fingerprint fingerprint() {
        try {
            int open = Statements.before(rounds) & ~Statements.before(voter.round());
            Map<?, ?> proposals = new HashMap<>((Map<?, ?>) PROPOSALS.get(voter));
            proposals.keySet().removeIf(round -> (Integer) round < tally.round());
            List<?> held = tally.certificates().stream().map(Votes::statement).toList();
            return new Fingerprint(voter.round(), voter.isActive(), held, signed & open, proposals);
        } catch (IllegalAccessException e) {
            throw new LinkageError(e.getMessage(), e);
        }
    }

    /** Returns the statements of which it holds a certificate. */
    int held() {
        int held = 0;
        for (Votes<String> certificate : tally.certificates()) {
            held |= Statements.bit(certificate.statement());
        }
        return held;
    }

    int signed() {
        return signed;
    }

    /** Returns the values that it judged right in the last step, a bit for each. */
    int judgedRight() {
        return judgedRight;
    }

    String decided() {
        return decided;
    }

    /** Returns whether it has decided, or has left the last round. */
    boolean isDone() {
        return decided != null || voter.round() >= rounds;
    }

    private void poll() {
        nowNs += voter.isActive() && choices.either() ? TIMEOUT_NS : 0;
        Votes<String> proof = voter.poll(nowNs);
        decided = proof == null ? null : proof.statement().value();
    }

    private void hearProposal(String value) {
        int round = tally.round();
        if (round % voters != self) {
            voter.onProposal(round % voters, round, value);
            poll();
        }
    }

    private void hear(Votes<String> certificate) {
        tally.add(certificate);
        if (certificate.statement().kind() == Kind.CONFIRM || tally.round() == rounds) {
            poll();
        }
    }

    @Override
    public boolean wantsDecision() {
        return voter.round() < rounds && choices.either();
    }

    @Override
    public String wish() {
        return choices.among(WISHES);
    }

    @Override
    public Ruling judge(String value, boolean haveAllLed) {
        Ruling ruling = choices.among(RULINGS);
        judgedRight |= ruling == Ruling.RIGHT ? 1 << VALUES.indexOf(value) : 0;
        return ruling;
    }

    @Override
    public boolean suspects(int leader) {
        return voter.round() < rounds && choices.either();
    }

    @Override
    public void propose(int round, String value) {}

    @Override
    public void send(Votes<String> votes) {
        if (votes.signatures().containsKey(self) && votes.statement().round() < rounds) {
            signed |= Statements.bit(votes.statement());
        }
    }

    @Override
    public void repeat(Votes<String> votes) {}

    private static Field proposalsField() {
        try {
            Field field = Voter.class.getDeclaredField("proposals");
            field.setAccessible(true);
            return field;
        } catch (NoSuchFieldException e) {
            throw new LinkageError(e.getMessage(), e);
        }
    }
}
