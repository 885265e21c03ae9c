package dev.lightcone.samples.cli;

import java.util.concurrent.CompletableFuture;
import java.util.concurrent.TimeUnit;
import java.util.function.IntSupplier;

/** Turns Ctrl-C into a request, so that the polling thread can leave its match and write its files. */
final class Shutdown {
    static final String ADD_OPENS = "--add-opens=java.base/jdk.internal.misc=ALL-UNNAMED";

    private static final int GRACE_SECONDS = 20;
    private static final int FAILED = 1;

    private static volatile boolean requested;

    private Shutdown() {}

    static boolean isRequested() {
        return requested;
    }

    static void request() {
        requested = true;
    }

    static void exitAfter(IntSupplier program) {
        CompletableFuture<Integer> status = new CompletableFuture<>();
        Runtime.getRuntime().addShutdownHook(new Thread(() -> awaitProgram(status), "lightcone-shutdown"));
        try {
            status.complete(program.getAsInt());
        } catch (IllegalAccessError closedPackage) {
            System.err.println("lightcone: start java with " + ADD_OPENS + ", or run the jar with java -jar");
        } catch (VirtualMachineError | LinkageError error) {
            System.err.println("lightcone: the JVM can't go on: " + error);
        } finally {
            status.complete(FAILED);
        }
        System.exit(status.join());
    }

    private static void awaitProgram(CompletableFuture<Integer> status) {
        if (!status.isDone()) {
            request();
            // Only a halt replaces the signal's exit status with the program's.
            Runtime.getRuntime()
                    .halt(status.completeOnTimeout(FAILED, GRACE_SECONDS, TimeUnit.SECONDS)
                            .join());
        }
    }
}
