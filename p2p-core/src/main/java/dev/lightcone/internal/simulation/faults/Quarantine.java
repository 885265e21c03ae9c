package dev.lightcone.internal.simulation.faults;

import dev.lightcone.Game;
import dev.lightcone.Match;
import java.lang.reflect.InvocationHandler;
import java.lang.reflect.InvocationTargetException;
import java.lang.reflect.Proxy;
import java.util.Objects;
import java.util.function.Consumer;

/** Keeps what a cheater's own poll or listener throws from failing a trial, which is about the honest peers. */
final class Quarantine {
    private Quarantine() {}

    @SuppressWarnings("unchecked") // The proxy hands out what the match does.
    static <G extends Game> Match<G> around(Match<G> match, Consumer<Throwable> onFailure) {
        InvocationHandler handler = (proxy, method, arguments) -> {
            try {
                return method.invoke(match, arguments);
            } catch (InvocationTargetException e) {
                Throwable cause = Objects.requireNonNullElse(e.getCause(), e);
                if (!method.getName().equals("poll") || cause instanceof VirtualMachineError) {
                    throw cause;
                }
                onFailure.accept(cause);
                return 0;
            }
        };
        return (Match<G>) Proxy.newProxyInstance(Match.class.getClassLoader(), new Class<?>[] {Match.class}, handler);
    }
}
