package dev.lightcone.net.internal.port;

import java.net.InetAddress;
import java.net.NetworkInterface;
import java.net.SocketException;
import java.util.List;

/** Lists the addresses that a machine has at present. */
@FunctionalInterface
interface LocalAddresses {
    LocalAddresses OF_THIS_MACHINE = () -> NetworkInterface.networkInterfaces()
            .flatMap(NetworkInterface::inetAddresses)
            .toList();

    List<InetAddress> list() throws SocketException;
}
