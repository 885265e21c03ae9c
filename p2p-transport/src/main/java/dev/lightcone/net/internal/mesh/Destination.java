package dev.lightcone.net.internal.mesh;

import java.net.InetSocketAddress;
import java.util.List;

/**
 * An address to dial.
 *
 * @param name as the user would write it
 * @param addresses what the name stands for; whichever answers first is used
 */
public record Destination(String name, List<InetSocketAddress> addresses) {}
