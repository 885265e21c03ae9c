package dev.lightcone.samples.archers;

import dev.lightcone.Bot;
import dev.lightcone.Match;
import dev.lightcone.samples.BotStyle;
import java.util.BitSet;
import java.util.HashMap;
import java.util.Map;
import java.util.Objects;

/** A bot that splits its army into five companies and orders one of them every other tick: 150 orders a minute. */
final class General implements Bot<Archers> {
    private static final int[] WINGS = {0, -2, 2, -7, 7};
    private static final int COMPANIES = WINGS.length;

    private final BotStyle style;
    /** By seat, since offline one bot plays several. */
    private final Map<Integer, Long> lastRounds = new HashMap<>();

    General(BotStyle style) {
        this.style = style;
    }

    @Override
    public void play(Match<Archers> match) {
        long round = match.tick() / 2;
        if (Objects.equals(lastRounds.put(match.seat(), round), round)) {
            return;
        }
        int company = (int) (round % COMPANIES);
        int seats = match.setup().seats();
        int first = Archers.COUNT * match.seat() / seats;
        int size = Archers.COUNT * (match.seat() + 1) / seats - first;
        BitSet members = new BitSet();
        members.set(first + size * company / COMPANIES, first + size * (company + 1) / COMPANIES);

        Spot post = post(company, Field.camp(match.seat(), seats).minus(Field.HILL), seats, match.tick());
        match.submit(Order.of(members, post, Field.HILL.minus(post)).encode());
    }

    /** Returns the company's place: the first leads, and the others form an arc behind it. */
    private Spot post(int company, Spot toCamp, int seats, long tick) {
        int distance =
                switch (style) {
                    case APART -> 280;
                    case TOGETHER -> 60;
                    case MEET -> tick / 15 % 2 == 0 ? 60 : 170;
                };
        long wing = Field.angle(WINGS[company], 20 * seats);
        return Field.HILL.plus(Spot.polar(company == 0 ? distance : distance + 140, toCamp.angle() + wing));
    }
}
