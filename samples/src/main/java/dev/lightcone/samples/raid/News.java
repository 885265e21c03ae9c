package dev.lightcone.samples.raid;

/** What actors announce to the global state, packed into one number: a seat or a lair, and an amount of gold. */
final class News {
    private News() {}

    static long gold(int seat, int amount) {
        return (long) amount << Integer.SIZE | seat;
    }

    static long monsterFell(int lair) {
        return lair;
    }

    static boolean isGold(long news) {
        return amount(news) > 0;
    }

    static int subject(long news) {
        return (int) news;
    }

    static int amount(long news) {
        return (int) (news >> Integer.SIZE);
    }
}
