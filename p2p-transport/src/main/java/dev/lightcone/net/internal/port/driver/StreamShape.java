package dev.lightcone.net.internal.port.driver;

/** What all streams of a driver have in common. Lengths are in bytes. */
public record StreamShape(int streamId, int termLength, int mtu, int windowLength) {}
