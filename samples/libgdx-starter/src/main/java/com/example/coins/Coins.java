package com.example.coins;

import dev.lightcone.Posed;
import dev.lightcone.Rules;
import dev.lightcone.Setup;
import dev.lightcone.Turn;
import dev.lightcone.math.RandomStream;
import java.io.DataInput;
import java.io.DataOutput;
import java.io.IOException;
import java.nio.ByteBuffer;

/** The simulation: whoever collects the most coins in a minute wins. It knows nothing of libGDX, floats or frames. */
final class Coins implements Posed {
    static final Rules RULES = Rules.realTime("coins/1", 60).withLength(60 * 60).withPrediction(24);
    static final int WIDTH = 800;
    static final int HEIGHT = 480;
    static final int RADIUS = 16;
    static final int SPEED = 5;

    static final class Player {
        int x;
        int y;
        int coins;
    }

    final Player[] players;
    int coinX = WIDTH / 2;
    int coinY = HEIGHT / 2;

    Coins(Setup setup) {
        players = new Player[setup.seats()];
        for (int seat = 0; seat < players.length; seat++) {
            Player player = new Player();
            players[seat] = player;
            player.x = WIDTH * (2 * seat + 1) / (2 * players.length);
            player.y = HEIGHT / 4;
        }
    }

    /** Returns the input of a player who runs in a direction; only the signs count. */
    static ByteBuffer run(int right, int up) {
        return ByteBuffer.wrap(new byte[] {(byte) Integer.signum(right), (byte) Integer.signum(up)});
    }

    @Override
    public void step(Turn turn) {
        boolean taken = false;
        for (int seat = 0; seat < players.length; seat++) {
            Player player = players[seat];
            move(player, turn.input(seat));
            if (Math.abs(player.x - coinX) < RADIUS && Math.abs(player.y - coinY) < RADIUS) {
                player.coins++;
                taken = true;
            }
        }
        if (taken) {
            RandomStream random = turn.random(0);
            coinX = RADIUS + random.nextInt(WIDTH - 2 * RADIUS);
            coinY = RADIUS + random.nextInt(HEIGHT - 4 * RADIUS); // below the caption
        }
    }

    private static void move(Player player, ByteBuffer input) {
        // Another peer may send any bytes: check the length, and bound the values.
        if (input.remaining() == 2) {
            player.x = Math.max(RADIUS, Math.min(WIDTH - RADIUS, player.x + SPEED * Integer.signum(input.get())));
            player.y = Math.max(RADIUS, Math.min(HEIGHT - RADIUS, player.y + SPEED * Integer.signum(input.get())));
        }
    }

    @Override
    public int poseLength() {
        return 2;
    }

    @Override
    public void getPose(int seat, long[] out) {
        out[0] = players[seat].x;
        out[1] = players[seat].y;
    }

    @Override
    public void save(DataOutput out) throws IOException {
        out.writeInt(coinX);
        out.writeInt(coinY);
        for (Player player : players) {
            out.writeInt(player.x);
            out.writeInt(player.y);
            out.writeInt(player.coins);
        }
    }

    @Override
    public void load(DataInput in) throws IOException {
        coinX = in.readInt();
        coinY = in.readInt();
        for (Player player : players) {
            player.x = in.readInt();
            player.y = in.readInt();
            player.coins = in.readInt();
        }
    }
}
