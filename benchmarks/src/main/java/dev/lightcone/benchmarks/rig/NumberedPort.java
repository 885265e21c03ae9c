package dev.lightcone.benchmarks.rig;

import dev.lightcone.net.internal.port.DatagramPort;

/** A port that guests can dial on loopback. */
interface NumberedPort extends DatagramPort {
    int number();
}
