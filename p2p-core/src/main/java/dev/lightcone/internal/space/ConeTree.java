package dev.lightcone.internal.space;

import java.util.Arrays;

/**
 * A bounding-volume tree over the actors' own cones.
 *
 * <p>Cones range from a point to a tenth of the world, which no one cell size suits. Here a lagging actor swells only
 * the bounds above it. Node {@code n} has children {@code 2n} and {@code 2n + 1}, which halve its range of cones.
 */
final class ConeTree {
    private static final int ROOT = 1;
    private static final int LEAF_CONES = 8;

    /** Leaves swell as actors drift. Rebuilding after so much searching keeps its cost a small share, at any density. */
    private static final int TESTS_PER_CONE_AND_REBUILD = 100;

    private final Cone[] cones;
    private final int[] indexOfActor;
    private final Bounds[] bounds;
    private int stepsUntilRefit;
    private long testsUntilRebuild;

    ConeTree(Cone[] conesByActor) {
        cones = conesByActor.clone();
        indexOfActor = new int[cones.length];
        bounds = new Bounds[4 * Integer.highestOneBit(cones.length / LEAF_CONES + 1)];
        Arrays.setAll(bounds, node -> new Bounds());
    }

    int nodes() {
        return bounds.length;
    }

    /** Returns a tick that no frontier is below. */
    long oldestTick() {
        return bounds[ROOT].startTick();
    }

    /** Has the next search see bounds as tight as the cones are now. */
    void tighten() {
        stepsUntilRefit = stepsUntilRefit < cones.length ? 0 : stepsUntilRefit;
    }

    /** Forgets all bounds, since the cones were replaced. */
    void invalidate() {
        stepsUntilRefit = 0;
        testsUntilRebuild = 0;
    }

    void onStep() {
        stepsUntilRefit--;
    }

    /** Widens the bounds above a cone that has left its old one. */
    void onJump(Cone cone) {
        int index = indexOfActor[cone.actor];
        int node = ROOT;
        int from = 0;
        int to = cones.length;
        bounds[node].add(cone);
        while (to - from > LEAF_CONES) {
            int middle = (from + to) >>> 1;
            if (index < middle) {
                node = 2 * node;
                to = middle;
            } else {
                node = 2 * node + 1;
                from = middle;
            }
            bounds[node].add(cone);
        }
    }

    /** Tightens the bounds about once per tick's worth of steps. Called between searches. */
    void maintain() {
        if (stepsUntilRefit <= 0) {
            boolean rebuild = testsUntilRebuild <= 0;
            refit(ROOT, 0, cones.length, rebuild);
            stepsUntilRefit = cones.length;
            if (rebuild) {
                testsUntilRebuild = (long) TESTS_PER_CONE_AND_REBUILD * cones.length;
            }
        }
    }

    /** Shows the query every own cone whose bounds it enters. */
    void search(Query query) {
        search(ROOT, 0, cones.length, query);
    }

    private void search(int node, int from, int to, Query query) {
        Marks exhausted = query.exhaustedNodes;
        boolean isExhausted = true;
        if (to - from <= LEAF_CONES) {
            testsUntilRebuild -= to - from;
            for (int i = from; i < to; i++) {
                isExhausted &= !query.examine(cones[i]);
            }
        } else {
            int middle = (from + to) >>> 1;
            int left = 2 * node;
            int right = left + 1;
            if (!exhausted.contains(left) && query.enters(bounds[left])) {
                search(left, from, middle, query);
            }
            if (!exhausted.contains(right) && query.enters(bounds[right])) {
                search(right, middle, to, query);
            }
            isExhausted = exhausted.contains(left) && exhausted.contains(right);
        }
        if (isExhausted) {
            exhausted.add(node);
        }
    }

    private void refit(int node, int from, int to, boolean rebuild) {
        if (to - from <= LEAF_CONES) {
            bounds[node].clear();
            for (int i = from; i < to; i++) {
                bounds[node].add(cones[i]);
                indexOfActor[cones[i].actor] = i;
            }
            return;
        }
        int middle = (from + to) >>> 1;
        if (rebuild) {
            MedianSplit.split(cones, from, middle, to);
        }
        refit(2 * node, from, middle, rebuild);
        refit(2 * node + 1, middle, to, rebuild);
        bounds[node].setToUnion(bounds[2 * node], bounds[2 * node + 1]);
    }
}
