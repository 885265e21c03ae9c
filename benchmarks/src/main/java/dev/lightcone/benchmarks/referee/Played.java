package dev.lightcone.benchmarks.referee;

/**
 * What the players' process saw during a measurement.
 *
 * @param frameShare of the frames that were due; below 1, that process was too slow to offer the whole load
 * @param tickShare of the ticks that were due, those that the players stepped
 * @param refused the further hosts that ended as refused
 */
record Played(int playing, double frameShare, double tickShare, int refused) {
    static Played parse(String line) {
        String[] words = line.split(" ", -1);
        return new Played(
                Integer.parseInt(words[0]),
                Double.parseDouble(words[1]),
                Double.parseDouble(words[2]),
                Integer.parseInt(words[3]));
    }

    String toLine() {
        return playing + " " + frameShare + " " + tickShare + " " + refused;
    }
}
