package dev.lightcone.net.internal.port.driver;

import io.aeron.driver.DriverConductorProxy;
import io.aeron.driver.MediaDriver;
import io.aeron.driver.buffer.LogFactory;
import java.lang.reflect.Method;

/** The parts of a driver's context that aren't public, or that differ between the {@link AeronVersions}. */
final class HiddenSettings {
    private HiddenSettings() {}

    static void runTasksOnTheConductor(MediaDriver.Context context) {
        try {
            try {
                method("asyncExecutorEnabled", boolean.class).invoke(context, false);
            } catch (NoSuchMethodException before151) {
                method("asyncTaskExecutorThreads", int.class).invoke(context, 0);
            }
        } catch (ReflectiveOperationException e) {
            throw new LinkageError(e.toString(), e);
        }
    }

    static void logFactory(MediaDriver.Context context, LogFactory factory) {
        try {
            method("logFactory", LogFactory.class).invoke(context, factory);
        } catch (ReflectiveOperationException e) {
            throw new LinkageError(e.toString(), e);
        }
    }

    static DriverConductorProxy conductor(MediaDriver.Context context) {
        try {
            return (DriverConductorProxy) method("driverConductorProxy").invoke(context);
        } catch (ReflectiveOperationException e) {
            throw new LinkageError(e.toString(), e);
        }
    }

    private static Method method(String name, Class<?>... parameters) throws NoSuchMethodException {
        Method method = MediaDriver.Context.class.getDeclaredMethod(name, parameters);
        method.setAccessible(true);
        return method;
    }
}
