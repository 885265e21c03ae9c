package dev.lightcone.internal.space;

import java.util.Arrays;
import org.agrona.BitUtil;
import org.jspecify.annotations.Nullable;

/**
 * A bounding-volume tree over the living actors' own cones.
 *
 * <p>Cones range from a point to a tenth of the world, which no one cell size suits. Here a lagging actor swells only
 * the bounds above it. Node {@code n} has children {@code 2n} and {@code 2n + 1}. A rebuild halves the cones at each
 * node; between rebuilds, cones join and leave the leaves' lists.
 */
final class ConeTree {
    private static final int ROOT = 1;
    private static final int LEAF_CONES = 8;
    /** Leaves swell as actors drift. Rebuilding after so much searching keeps its cost a small share, at any density. */
    private static final int TESTS_PER_CONE_AND_REBUILD = 100;

    private final Cone[] sorted;
    private final Bounds[] bounds;
    private final @Nullable Cone[] firstInLeaf;
    /** There are as many leaves. */
    private int firstLeaf = ROOT;

    private int count;
    private int stepsUntilRefit;
    private long testsUntilRebuild;

    ConeTree(int actors) {
        sorted = new Cone[actors];
        bounds = new Bounds[2 * leavesFor(actors)];
        Arrays.setAll(bounds, node -> new Bounds());
        firstInLeaf = new Cone[bounds.length];
    }

    int nodes() {
        return bounds.length;
    }

    /** Has the next search see bounds as tight as the cones are now. */
    void tighten() {
        stepsUntilRefit = stepsUntilRefit < count ? 0 : stepsUntilRefit;
    }

    /** Forgets all bounds, since the cones were replaced. */
    void invalidate() {
        stepsUntilRefit = 0;
        testsUntilRebuild = 0;
    }

    void onStep() {
        stepsUntilRefit--;
    }

    /** Adds a cone anywhere. */
    void add(Cone cone) {
        int node = ROOT;
        while (node < firstLeaf) {
            node = bounds[2 * node].distanceTo(cone) <= bounds[2 * node + 1].distanceTo(cone) ? 2 * node : 2 * node + 1;
        }
        link(cone, node);
        count++;
        onJump(cone);
    }

    /** Adds a cone that lies inside another's, and so inside the bounds above that. */
    void addInside(Cone cone, Cone parent) {
        link(cone, parent.leaf);
        count++;
    }

    void remove(Cone cone) {
        if (firstInLeaf[cone.leaf] == cone) {
            firstInLeaf[cone.leaf] = cone.nextInLeaf;
        }
        for (Cone other = firstInLeaf[cone.leaf]; other != null; other = other.nextInLeaf) {
            other.nextInLeaf = other.nextInLeaf == cone ? cone.nextInLeaf : other.nextInLeaf;
        }
        count--;
    }

    void clear() {
        Arrays.fill(firstInLeaf, firstLeaf, 2 * firstLeaf, null);
        firstLeaf = ROOT;
        count = 0;
        invalidate();
    }

    /** Widens the bounds above a cone that has left its old one. */
    void onJump(Cone cone) {
        for (int node = cone.leaf; node >= ROOT; node /= 2) {
            bounds[node].add(cone);
        }
    }

    /** Tightens the bounds about once per tick's worth of steps. Called between searches. */
    void maintain() {
        if (stepsUntilRefit <= 0) {
            int leaves = leavesFor(count);
            if (testsUntilRebuild <= 0 || leaves > 2 * firstLeaf || 2 * leaves < firstLeaf) {
                rebuild(leaves);
            }
            refit();
            stepsUntilRefit = count;
        }
    }

    /** Shows the query every own cone whose bounds it enters. */
    void search(Query query) {
        search(ROOT, query);
    }

    private void search(int node, Query query) {
        Marks exhausted = query.exhaustedNodes;
        boolean isExhausted = true;
        if (node >= firstLeaf) {
            for (Cone cone = firstInLeaf[node]; cone != null; cone = cone.nextInLeaf) {
                testsUntilRebuild--;
                isExhausted &= !query.examine(cone);
            }
        } else {
            int left = 2 * node;
            int right = left + 1;
            if (!exhausted.contains(left) && query.enters(bounds[left])) {
                search(left, query);
            }
            if (!exhausted.contains(right) && query.enters(bounds[right])) {
                search(right, query);
            }
            isExhausted = exhausted.contains(left) && exhausted.contains(right);
        }
        if (isExhausted) {
            exhausted.add(node);
        }
    }

    private void refit() {
        for (int node = 2 * firstLeaf - 1; node >= firstLeaf; node--) {
            bounds[node].clear();
            for (Cone cone = firstInLeaf[node]; cone != null; cone = cone.nextInLeaf) {
                bounds[node].add(cone);
            }
        }
        for (int node = firstLeaf - 1; node >= ROOT; node--) {
            bounds[node].setToUnion(bounds[2 * node], bounds[2 * node + 1]);
        }
    }

    private void rebuild(int leaves) {
        int gathered = 0;
        for (int node = firstLeaf; node < 2 * firstLeaf; node++) {
            for (Cone cone = firstInLeaf[node]; cone != null; cone = cone.nextInLeaf) {
                sorted[gathered++] = cone;
            }
            firstInLeaf[node] = null;
        }
        firstLeaf = leaves;
        split(ROOT, 0, count);
        testsUntilRebuild = (long) TESTS_PER_CONE_AND_REBUILD * count;
    }

    private void split(int node, int from, int to) {
        if (node >= firstLeaf) {
            for (int i = from; i < to; i++) {
                link(sorted[i], node);
            }
        } else {
            int middle = (from + to) >>> 1;
            MedianSplit.split(sorted, from, middle, to);
            split(2 * node, from, middle);
            split(2 * node + 1, middle, to);
        }
    }

    private void link(Cone cone, int leaf) {
        cone.leaf = leaf;
        cone.nextInLeaf = firstInLeaf[leaf];
        firstInLeaf[leaf] = cone;
    }

    private static int leavesFor(int cones) {
        return BitUtil.findNextPositivePowerOfTwo(Math.max(1, (cones + LEAF_CONES - 1) / LEAF_CONES));
    }
}
