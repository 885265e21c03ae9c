package dev.lightcone.internal.referee;

/** What all rooms together may hold of feeds and states. */
final class Memory {
    private final long mostBytes;
    private final long shareBytes;
    private long usedBytes;

    /** Half of it is shared out evenly, so that no room's feed depends on what the others take. */
    Memory(long mostBytes, int rooms) {
        this.mostBytes = mostBytes / 2;
        shareBytes = mostBytes / 2 / rooms;
    }

    /** One match's part. */
    final class Account {
        private long bytes;

        /** Returns how much more the match may hold. It never gets all that is left. */
        long room(long heldBytes) {
            return shareBytes + bytes + (mostBytes - usedBytes) / 2 - heldBytes;
        }

        void hold(long heldBytes) {
            long beyondShare = Math.max(0, heldBytes - shareBytes);
            usedBytes += beyondShare - bytes;
            bytes = beyondShare;
        }
    }
}
