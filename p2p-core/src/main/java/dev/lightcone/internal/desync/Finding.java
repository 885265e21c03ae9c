package dev.lightcone.internal.desync;

import java.nio.file.Path;

/**
 * Where two peers parted.
 *
 * @param tick the first tick whose step gave an actor another checksum; if there is none, the checkpoint's
 * @param actor that actor, or -1
 * @param report the readable report, beside which lie both states and a replay
 */
public record Finding(long tick, int actor, Path report) {}
