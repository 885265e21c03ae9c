package dev.lightcone.samples.archers;

import dev.lightcone.Bot;
import dev.lightcone.Match;
import dev.lightcone.samples.BotStyle;
import java.util.BitSet;

/** A bot that splits its army into five companies and orders one of them every other tick: 150 orders a minute. */
final class General implements Bot<Archers> {
    private static final int[] WINGS = {0, -2, 2, -7, 7};
    private static final int COMPANIES = WINGS.length;

    private final BotStyle style;
    private long nextOrderTick;
    private int company;

    General(BotStyle style) {
        this.style = style;
    }

    @Override
    public void play(Match<Archers> match) {
        if (match.tick() < nextOrderTick) {
            return;
        }
        nextOrderTick = match.tick() + 2;
        company = (company + 1) % COMPANIES;

        int seats = match.setup().seats();
        int first = Archers.COUNT * match.seat() / seats;
        int size = Archers.COUNT * (match.seat() + 1) / seats - first;
        BitSet members = new BitSet();
        members.set(first + size * company / COMPANIES, first + size * (company + 1) / COMPANIES);

        Spot post = post(Field.camp(match.seat(), seats).minus(Field.HILL), seats, match.tick());
        match.submit(Order.of(members, post, Field.HILL.minus(post)).encode());
    }

    /** Returns the company's place: the first leads, and the others form an arc behind it. */
    private Spot post(Spot toCamp, int seats, long tick) {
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
