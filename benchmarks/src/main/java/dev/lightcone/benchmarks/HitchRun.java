package dev.lightcone.benchmarks;

import dev.lightcone.Options;
import dev.lightcone.benchmarks.games.Tiles;
import dev.lightcone.benchmarks.rig.Carrier;
import dev.lightcone.benchmarks.rig.Table;
import java.io.PrintStream;
import java.nio.ByteBuffer;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.Locale;

/** Holds the slowest poll in each second of a duel with a large state against the least that saving it could take. */
final class HitchRun {
    private static final int STATE_BYTES = 5_000_000;
    private static final int SECONDS = 120;
    private static final int TURNS_PER_SECOND = 2 * 60;

    private HitchRun() {}

    static void print(PrintStream out) {
        long[] pollNs = new long[SECONDS];
        long[] plainNs = new long[SECONDS];
        Tiles tiles = new Tiles(STATE_BYTES);
        ByteBuffer plain = ByteBuffer.allocate(STATE_BYTES);
        Options options = Options.defaults().withRecording(Path.of("not-stored.lcr"));
        try (Table table = new Table(Table.rules(2), setup -> new Tiles(STATE_BYTES), Carrier.MEMORY, options)) {
            for (int second = 0; second < SECONDS; second++) {
                for (int turn = 0; turn < TURNS_PER_SECOND; turn++) {
                    pollNs[second] = Math.max(pollNs[second], time(table::playTurn));
                }
                plainNs[second] = time(() -> tiles.save(plain.clear()));
            }
            table.checkProgress();
        }
        Arrays.sort(pollNs);
        Arrays.sort(plainNs);
        for (int percent : new int[] {50, 90, 100}) {
            int rank = SECONDS * percent / 100 - 1;
            out.printf(
                    Locale.ROOT,
                    "in %3d %% of seconds: slowest poll %5.2f ms, plain buffer %5.2f ms, ratio %.2f%n",
                    percent,
                    pollNs[rank] / 1e6,
                    plainNs[rank] / 1e6,
                    (double) pollNs[rank] / plainNs[rank]);
        }
    }

    private static long time(Runnable work) {
        long startNs = System.nanoTime();
        work.run();
        return System.nanoTime() - startNs;
    }
}
