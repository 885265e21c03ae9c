package dev.lightcone.samples.cli;

import static org.junit.jupiter.api.Assumptions.abort;

import java.io.IOException;
import java.util.ArrayList;
import java.util.List;

/** Two Linux network namespaces on one cable, with no way out. Each lasts as long as a process that holds it. */
final class Lan implements AutoCloseable {
    static final String FIRST_ADDRESS = "192.0.2.1";

    private final List<Process> holders = new ArrayList<>();

    /** Lays the network, or skips the test. */
    Lan() {
        try {
            hold(List.of("unshare", "--map-root-user", "--net"), "ip link set lo up");
            List<String> nested = new ArrayList<>(machine(0));
            nested.addAll(List.of("unshare", "--net"));
            hold(
                    nested,
                    "ip link add lan1 type veth peer name lan0 netns "
                            + holders.get(0).pid() + " && " + up("lan1", "192.0.2.2"));
            hold(machine(0), up("lan0", FIRST_ADDRESS));
        } catch (IOException e) {
            close();
            abort("this user can't set up network namespaces: " + e.getMessage());
        }
    }

    /** Returns the command that runs another on machine 0 or 1. */
    List<String> machine(int number) {
        return List.of("nsenter", "--target=" + holders.get(number).pid(), "--user", "--net", "--preserve-credentials");
    }

    @Override
    public void close() {
        holders.forEach(Process::destroyForcibly);
    }

    private static String up(String device, String address) {
        return "ip link set lo up && ip address add " + address + "/24 dev " + device + " && ip link set " + device
                + " up";
    }

    private void hold(List<String> launcher, String script) throws IOException {
        List<String> command = new ArrayList<>(launcher);
        command.addAll(List.of("sh", "-c", script + " && echo ready && exec cat"));
        Process holder = new ProcessBuilder(command).redirectErrorStream(true).start();
        holders.add(holder);
        String said = holder.inputReader().readLine();
        if (!"ready".equals(said)) {
            throw new IOException(said);
        }
    }
}
