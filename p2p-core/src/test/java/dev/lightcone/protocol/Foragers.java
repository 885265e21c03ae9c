package dev.lightcone.protocol;

import dev.lightcone.GameFactory;
import dev.lightcone.Setup;
import dev.lightcone.Turn;
import dev.lightcone.WorldTurn;
import java.io.DataInput;
import java.io.DataOutput;
import java.io.IOException;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.stream.LongStream;

/** Walkers that pick berries, which grow back, for a global score; with one planted mistake, or none. */
final class Foragers extends Walkers {
    private static final int[] BERRIES = {0, 1000, 2000};
    private static final int REGROWTH_TICKS = 45;

    enum Mistake {
        NONE,
        STEP_READS_GLOBAL_STATE,
        STEP_WORLD_READS_ACTORS,
        PICKUP_OUTSIDE_THE_SPHERE,
        UNSAVED_FIELD,
        LIST_SHARED_BY_ISLANDS,
        LIST_SHARED_BY_INSTANCES
    }

    private final Mistake mistake;
    private final long[] ripeTicks = new long[BERRIES.length];
    private final long[] streaks = new long[2];
    private final List<Long> diary;
    private long score;
    private long round;

    private Foragers(Setup setup, Mistake mistake, List<Long> diary) {
        super(setup, 0, 2000);
        this.mistake = mistake;
        this.diary = diary;
    }

    static GameFactory<Foragers> with(Mistake mistake) {
        List<Long> shared = new ArrayList<>();
        return setup ->
                new Foragers(setup, mistake, mistake == Mistake.LIST_SHARED_BY_INSTANCES ? shared : new ArrayList<>());
    }

    @Override
    public void step(Turn turn) {
        super.step(turn);
        int reach = mistake == Mistake.PICKUP_OUTSIDE_THE_SPHERE ? 1000 : RADIUS;
        for (int i = 0; i < turn.size(); i++) {
            int seat = turn.actor(i);
            for (int berry = 0; berry < BERRIES.length; berry++) {
                if (Math.abs(BERRIES[berry] - places[seat]) <= reach && ripeTicks[berry] <= turn.tick()) {
                    ripeTicks[berry] = turn.tick() + REGROWTH_TICKS;
                    pick(turn, seat);
                }
            }
        }
    }

    @Override
    public void stepWorld(WorldTurn turn) {
        round = turn.tick() / 20;
        for (int i = 0; i < turn.announcementCount(); i++) {
            score += turn.announcement(i).getInt();
            if (mistake == Mistake.LIST_SHARED_BY_INSTANCES) {
                diary.add(turn.tick());
            }
        }
        score += mistake == Mistake.STEP_WORLD_READS_ACTORS ? presentTicks[0] : 0;
    }

    @Override
    public void save(DataOutput out) throws IOException {
        super.save(out);
        for (long number : numbers()) {
            out.writeLong(number);
        }
        out.writeInt(diary.size());
        for (long entry : diary) {
            out.writeLong(entry);
        }
    }

    @Override
    public void load(DataInput in) throws IOException {
        super.load(in);
        score = in.readLong();
        round = in.readLong();
        for (long[] array : savedArrays()) {
            for (int i = 0; i < array.length; i++) {
                array[i] = in.readLong();
            }
        }
        diary.clear();
        for (int left = in.readInt(); left > 0; left--) {
            diary.add(in.readLong());
        }
    }

    @Override
    public String dump() {
        return "score=" + score + "\ndiary=" + diary;
    }

    private void pick(Turn turn, int seat) {
        long bonus = mistake == Mistake.STEP_READS_GLOBAL_STATE ? round : 0;
        turn.announce(seat, number((int) (++streaks[seat] + bonus)));
        if (mistake == Mistake.LIST_SHARED_BY_ISLANDS) {
            diary.add((long) seat);
        }
    }

    private long[] numbers() {
        return LongStream.concat(
                        LongStream.of(score, round), savedArrays().stream().flatMapToLong(Arrays::stream))
                .toArray();
    }

    private List<long[]> savedArrays() {
        return mistake == Mistake.UNSAVED_FIELD ? List.of(ripeTicks) : List.of(ripeTicks, streaks);
    }
}
