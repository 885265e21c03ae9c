package dev.lightcone.actor;

import java.util.Arrays;

/** Numbers in the order of their keys, and then of themselves. It sorts in place, as the JDK doesn't always. */
final class Ranking {
    private long[] keys = new long[16];
    private int[] numbers = new int[keys.length];
    private int size;

    void clear() {
        size = 0;
    }

    int size() {
        return size;
    }

    long key(int index) {
        return keys[index];
    }

    int number(int index) {
        return numbers[index];
    }

    void add(long key, int number) {
        if (size == keys.length) {
            keys = Arrays.copyOf(keys, 2 * size);
            numbers = Arrays.copyOf(numbers, 2 * size);
        }
        keys[size] = key;
        numbers[size++] = number;
    }

    /** Shell's sort, with Knuth's gaps. */
    void sort() {
        int gap = 1;
        while (gap < size / 3) {
            gap = 3 * gap + 1;
        }
        for (; gap > 0; gap /= 3) {
            for (int i = gap; i < size; i++) {
                long key = keys[i];
                int number = numbers[i];
                int at = i;
                for (;
                        at >= gap && (keys[at - gap] > key || (keys[at - gap] == key && numbers[at - gap] > number));
                        at -= gap) {
                    keys[at] = keys[at - gap];
                    numbers[at] = numbers[at - gap];
                }
                keys[at] = key;
                numbers[at] = number;
            }
        }
    }

    /** Returns the index of the first key that is at least this one. */
    int firstFrom(long key) {
        int low = 0;
        for (int high = size; low < high; ) {
            int middle = (low + high) >>> 1;
            if (keys[middle] < key) {
                low = middle + 1;
            } else {
                high = middle;
            }
        }
        return low;
    }
}
