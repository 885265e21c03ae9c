package dev.lightcone.internal.verdict;

import dev.lightcone.internal.wire.Message;

/** Sends a ballot's messages to seats, this peer's own included. */
@FunctionalInterface
interface Post {
    void send(long seats, Message message);
}
