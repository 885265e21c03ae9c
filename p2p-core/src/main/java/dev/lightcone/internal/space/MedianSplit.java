package dev.lightcone.internal.space;

/** Halves a range of cones along the axis on which they are spread widest. */
final class MedianSplit {
    private MedianSplit() {}

    /** Reorders {@code [from, to)} so that no cone before {@code middle} lies beyond one from there on. */
    static void split(Cone[] cones, int from, int middle, int to) {
        int axis = widestAxis(cones, from, to);
        int low = from;
        int high = to - 1;
        while (low < high) {
            int pivot = cones[middle].centre(axis);
            int left = low;
            int right = high;
            while (left <= right) {
                while (cones[left].centre(axis) < pivot) {
                    left++;
                }
                while (cones[right].centre(axis) > pivot) {
                    right--;
                }
                if (left <= right) {
                    Cone swapped = cones[left];
                    cones[left++] = cones[right];
                    cones[right--] = swapped;
                }
            }
            low = right < middle ? left : low;
            high = middle < left ? right : high;
        }
    }

    private static int widestAxis(Cone[] cones, int from, int to) {
        int widest = 0;
        long widestSpread = 0;
        for (int axis = 0; axis < 3; axis++) {
            int min = Integer.MAX_VALUE;
            int max = Integer.MIN_VALUE;
            for (int i = from; i < to; i++) {
                min = Math.min(min, cones[i].centre(axis));
                max = Math.max(max, cones[i].centre(axis));
            }
            if ((long) max - min > widestSpread) {
                widestSpread = (long) max - min;
                widest = axis;
            }
        }
        return widest;
    }
}
