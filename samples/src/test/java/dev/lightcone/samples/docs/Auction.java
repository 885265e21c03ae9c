package dev.lightcone.samples.docs;

import dev.lightcone.Game;
import dev.lightcone.Setup;
import dev.lightcone.Turn;
import java.io.DataInput;
import java.io.DataOutput;
import java.io.IOException;
import java.nio.ByteBuffer;

/** The game of docs/match-flow.md: sealed bids for one lot per tick. The host's setting is the number of lots. */
final class Auction implements Game {
    static final int PURSE = 100;

    final int lots;
    final int[] teams;
    final int[] purses;
    final int[] lotsByTeam = new int[2];

    Auction(Setup setup) {
        lots = setup.settings().remaining() == 1 ? Math.max(1, setup.settings().get()) : 3;
        teams = new int[setup.seats()];
        purses = new int[setup.seats()];
        for (int seat = 0; seat < setup.seats(); seat++) {
            teams[seat] = setup.profile(seat).team() % 2;
            purses[seat] = PURSE;
        }
    }

    @Override
    public void step(Turn turn) {
        int[] bids = new int[2];
        for (int seat = 0; seat < purses.length; seat++) {
            int bid = bid(turn, seat);
            purses[seat] -= bid;
            bids[teams[seat]] += bid;
            if (!turn.isPresent(seat)) {
                purses[seat] /= 2; // or it would pay to walk out on a bid that is about to lose
            }
        }
        if (bids[0] != bids[1]) {
            lotsByTeam[bids[0] > bids[1] ? 0 : 1]++;
        }
        if (turn.tick() + 1 == lots) {
            turn.end(ByteBuffer.wrap(new byte[] {(byte) lotsByTeam[0], (byte) lotsByTeam[1]}));
        }
    }

    private int bid(Turn turn, int seat) {
        boolean hasBid = turn.commandCount(seat) > 0 && turn.command(seat, 0).hasRemaining();
        return hasBid ? Math.min(purses[seat], turn.command(seat, 0).get() & 0xFF) : 0;
    }

    @Override
    public void save(DataOutput out) throws IOException {
        out.writeInt(lotsByTeam[0]);
        out.writeInt(lotsByTeam[1]);
        for (int purse : purses) {
            out.writeInt(purse);
        }
    }

    @Override
    public void load(DataInput in) throws IOException {
        lotsByTeam[0] = in.readInt();
        lotsByTeam[1] = in.readInt();
        for (int seat = 0; seat < purses.length; seat++) {
            purses[seat] = in.readInt();
        }
    }
}
