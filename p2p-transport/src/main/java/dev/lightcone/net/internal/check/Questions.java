package dev.lightcone.net.internal.check;

import dev.lightcone.net.internal.port.PeerIds;
import java.nio.ByteBuffer;
import java.time.Duration;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.SplittableRandom;
import java.util.function.BooleanSupplier;

/** Sends datagrams to the {@link Echo}s until they are answered, and holds every answer against its question. */
final class Questions {
    /** However short the patience or busy the machine, loss gets this many chances to spare a datagram. */
    private static final int LEAST_ATTEMPTS = 10;

    private static final int WAITS_PER_ATTEMPT = 20;
    private static final int MAX_ANSWERS_PER_WAIT = 1024;

    private record Question(String to, ByteBuffer bytes) {}

    private final Map<Integer, Question> asked = new HashMap<>();
    private final Map<Integer, ByteBuffer> answers = new HashMap<>();
    private final Subject subject;
    private final Duration patience;
    private final Runnable meanwhile;

    Questions(Subject subject, Duration patience, Runnable meanwhile) {
        this.subject = subject;
        this.patience = patience;
        this.meanwhile = meanwhile;
    }

    /** Returns whether, of some attempt's {@code count} datagrams, at least {@code needed} came back. */
    boolean areRepeated(String peer, int length, int count, int needed) {
        List<List<Integer>> attempts = new ArrayList<>();
        return persist(
                () -> {
                    List<Integer> serials = new ArrayList<>();
                    for (int i = 0; i < count; i++) {
                        serials.add(ask(peer, Echo.REPEAT, length));
                    }
                    attempts.add(serials);
                },
                () -> attempts.stream()
                        .anyMatch(serials ->
                                serials.stream().filter(answers::containsKey).count() >= needed));
    }

    /** Returns the id by which a peer knows this end. */
    ByteBuffer ownIdAt(String peer) {
        List<Integer> serials = new ArrayList<>();
        persist(
                () -> serials.add(ask(peer, Echo.NAME, Echo.HEADER_BYTES)),
                () -> serials.stream().anyMatch(answers::containsKey));
        for (int serial : serials) {
            ByteBuffer answer = answers.get(serial);
            if (answer != null) {
                return answer.position(Echo.HEADER_BYTES);
            }
        }
        throw new AssertionError(PeerIds.quote(peer) + " has stopped answering.");
    }

    /** Whoever answers this has received what wasn't for it. */
    void askNobody(String id) {
        ask(id, Echo.REPEAT, Echo.HEADER_BYTES);
    }

    private int ask(String to, byte kind, int length) {
        int serial = asked.size();
        byte[] noise = new byte[length];
        new SplittableRandom(serial).nextBytes(noise);
        ByteBuffer bytes = ByteBuffer.wrap(noise).put(0, kind).putInt(1, serial);
        asked.put(serial, new Question(to, bytes));
        subject.send(to, bytes);
        return serial;
    }

    private boolean persist(Runnable attempt, BooleanSupplier isDone) {
        long startNs = System.nanoTime();
        for (int i = 0; i < LEAST_ATTEMPTS || System.nanoTime() - startNs < patience.toNanos(); i++) {
            attempt.run();
            for (int wait = 0; wait < WAITS_PER_ATTEMPT; wait++) {
                subject.flush();
                meanwhile.run();
                readAnswers();
                if (isDone.getAsBoolean()) {
                    return true;
                }
                waitBriefly();
            }
        }
        return false;
    }

    private static void waitBriefly() {
        try {
            Thread.sleep(1);
        } catch (InterruptedException e) {
            Thread.currentThread().interrupt();
            throw new AssertionError("The check was interrupted.", e);
        }
    }

    private void readAnswers() {
        Subject.Arrival arrival;
        for (int i = 0; i < MAX_ANSWERS_PER_WAIT && (arrival = subject.receive()) != null; i++) {
            ByteBuffer answer = arrival.bytes();
            Question question = answer.limit() < Echo.HEADER_BYTES ? null : asked.get(answer.getInt(1));
            if (question == null || !isAnswerTo(question.bytes(), answer)) {
                throw new AssertionError("A datagram of " + answer.limit() + " bytes came from "
                        + PeerIds.quote(arrival.from()) + " that no peer sent. Deliver each whole, alone and unchanged,"
                        + " never to its sender, and copy the buffer before send returns.");
            }
            if (!question.to().equals(arrival.from())) {
                throw new AssertionError("A datagram to " + PeerIds.quote(question.to()) + " was answered by "
                        + PeerIds.quote(arrival.from())
                        + ". Deliver to that id alone, and name a sender by the id that reaches it.");
            }
            answers.put(answer.getInt(1), answer);
        }
    }

    private static boolean isAnswerTo(ByteBuffer question, ByteBuffer answer) {
        if (question.get(0) == Echo.NAME) {
            return answer.get(0) == Echo.NAMED;
        }
        return answer.get(0) == Echo.REPEATED
                && answer.slice(1, answer.limit() - 1).equals(question.slice(1, question.limit() - 1));
    }
}
