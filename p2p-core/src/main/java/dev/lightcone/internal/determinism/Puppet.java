package dev.lightcone.internal.determinism;

import dev.lightcone.Game;
import dev.lightcone.Lobby;
import dev.lightcone.Match;
import dev.lightcone.MatchListener;
import dev.lightcone.MatchStats;
import dev.lightcone.Outcome;
import dev.lightcone.SeatStatus;
import dev.lightcone.Setup;
import dev.lightcone.internal.Check;
import dev.lightcone.internal.Limits;
import dev.lightcone.internal.codecs.action.ActionEncoder;
import dev.lightcone.internal.codecs.action.CommandEncoder;
import dev.lightcone.internal.world.World;
import java.nio.ByteBuffer;
import java.time.Duration;
import java.util.ArrayDeque;
import java.util.Arrays;
import java.util.List;
import java.util.Optional;
import org.agrona.ExpandableArrayBuffer;

/**
 * The match that a bot sees in a determinism check: a seat with no network, whose calls become its next action.
 *
 * @param <G> the game
 */
final class Puppet<G extends Game> implements Match<G> {
    private final Setup setup;
    private final World<G> world;
    private final int seat;
    private final ArrayDeque<byte[]> commands = new ArrayDeque<>();
    private byte[] input = new byte[0];
    private int queuedBytes;
    private boolean hasEndedTurn;

    Puppet(Setup setup, World<G> world, int seat) {
        this.setup = setup;
        this.world = world;
        this.seat = seat;
    }

    /** Encodes the held input, and as many commands as an action holds. */
    byte[] takeAction(int viewLag) {
        ExpandableArrayBuffer buffer = new ExpandableArrayBuffer();
        ActionEncoder action = new ActionEncoder().wrap(buffer, 0).viewLag(viewLag);
        int length = action.putInput(input, 0, input.length).limit();
        short count = 0;
        for (; count < ActionEncoder.commandCountMaxValue() && nextCommandFits(length); count++) {
            byte[] command = commands.remove();
            queuedBytes -= command.length;
            length = new CommandEncoder()
                    .wrap(buffer, length)
                    .putPayload(command, 0, command.length)
                    .limit();
        }
        action.commandCount(count);
        hasEndedTurn = false;
        return Arrays.copyOf(buffer.byteArray(), length);
    }

    private boolean nextCommandFits(int length) {
        return !commands.isEmpty()
                && length + CommandEncoder.payloadHeaderLength() + commands.element().length <= Limits.ACTION_BYTES;
    }

    @Override
    public void input(ByteBuffer input) {
        this.input = Check.copy("the input", input, Limits.INPUT_BYTES);
    }

    @Override
    public boolean submit(ByteBuffer command) {
        byte[] bytes = Check.copy("a command", command, Limits.COMMAND_BYTES);
        if (queuedBytes + bytes.length > Limits.QUEUED_COMMAND_BYTES) {
            return false;
        }
        queuedBytes += bytes.length;
        return commands.add(bytes);
    }

    @Override
    public void endTurn() {
        hasEndedTurn = true;
    }

    @Override
    public Duration thinkTimeLeft() {
        return isThinking() ? setup().rules().thinkTime().orElseThrow() : Duration.ZERO;
    }

    @Override
    public boolean isThinking() {
        return setup.rules().thinkTime().isPresent() && !hasEndedTurn;
    }

    @Override
    public List<ByteBuffer> pendingCommands() {
        return commands.stream()
                .map(command -> ByteBuffer.wrap(command).asReadOnlyBuffer())
                .toList();
    }

    @Override
    public Phase phase() {
        return Phase.PLAYING;
    }

    @Override
    public G game() {
        return world.game();
    }

    @Override
    public Setup setup() {
        return setup;
    }

    @Override
    public int seat() {
        return seat;
    }

    @Override
    public long tick() {
        return world.frontier(seat);
    }

    @Override
    public long frontier(int actor) {
        return world.frontier(actor);
    }

    @Override
    public double renderTime(int actor) {
        return (double) world.frontier(actor);
    }

    @Override
    public boolean chat(String text) {
        return false;
    }

    @Override
    public boolean pause(Duration duration) {
        return false;
    }

    @Override
    public void resume() {}

    @Override
    public boolean isPaused() {
        return false;
    }

    @Override
    public Optional<Outcome> outcome() {
        return Optional.empty();
    }

    @Override
    public Lobby lobby() {
        throw unsupported("lobby");
    }

    @Override
    public SeatStatus status(int seat) {
        throw unsupported("status");
    }

    @Override
    public MatchStats stats() {
        throw unsupported("stats");
    }

    @Override
    public int poll(MatchListener listener) {
        throw unsupported("poll");
    }

    @Override
    public void close() {
        throw unsupported("close");
    }

    private static UnsupportedOperationException unsupported(String method) {
        return new UnsupportedOperationException("a bot can't call " + method + " in a determinism check");
    }
}
