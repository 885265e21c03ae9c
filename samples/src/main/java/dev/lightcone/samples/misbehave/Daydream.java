package dev.lightcone.samples.misbehave;

import dev.lightcone.Game;
import dev.lightcone.GameFactory;
import dev.lightcone.Match;
import dev.lightcone.Posed;
import dev.lightcone.Rewindable;
import dev.lightcone.SpatialGame;
import dev.lightcone.Turn;
import dev.lightcone.actor.ActorGame;
import dev.lightcone.internal.world.Populations;
import java.lang.reflect.InvocationHandler;
import java.lang.reflect.InvocationTargetException;
import java.lang.reflect.Method;
import java.lang.reflect.Proxy;
import java.util.IdentityHashMap;
import java.util.Objects;
import java.util.function.Function;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Makes any game skip its own seat's steps for a quarter of a second, until the peer has been repaired. It works by
 * proxies, since a game may implement any mix of the library's interfaces.
 */
public final class Daydream {
    private final IdentityHashMap<Game, Game> gamesByProxy = new IdentityHashMap<>();
    private @Nullable Match<?> match;

    private Daydream() {}

    /** The match's games, confirmed and predicted, are what the factory made, and not their proxies. */
    public static Match<?> start(GameFactory<?> factory, Function<GameFactory<Game>, Match<Game>> peer) {
        Daydream daydream = new Daydream();
        Match<Game> match = peer.apply(
                setup -> daydream.wrap(factory.create(setup), setup.rules().tickRate()));
        daydream.match = match;
        InvocationHandler unwrapping = (proxy, method, arguments) -> method.getReturnType() == Game.class
                ? daydream.gamesByProxy.get((Game) call(match, method, arguments))
                : call(match, method, arguments);
        return (Match<?>)
                Proxy.newProxyInstance(Match.class.getClassLoader(), new Class<?>[] {Match.class}, unwrapping);
    }

    private Game wrap(Game game, int tickRate) {
        // Not Copyable, whose copyFrom would be handed a proxy.
        Class<?>[] interfaces = Stream.<Class<?>>concat(
                        Stream.of(Game.class, SpatialGame.class, Posed.class, Rewindable.class)
                                .filter(type -> type.isInstance(game)),
                        game instanceof SpatialGame ? Stream.of(Populations.Wrapper.class) : Stream.empty())
                .toArray(Class<?>[]::new);
        InvocationHandler dreaming = (proxy, method, arguments) -> {
            if (method.getDeclaringClass() == Populations.Wrapper.class) {
                return game;
            }
            if (!method.getName().equals("step") || !skips((Turn) arguments[0], tickRate)) {
                return call(game, method, arguments);
            }
            // Without a step, an ActorGame would report the last one's spawns again.
            if (game instanceof ActorGame) {
                game.step(emptied((Turn) arguments[0]));
            }
            return null;
        };
        Game proxy = (Game) Proxy.newProxyInstance(Game.class.getClassLoader(), interfaces, dreaming);
        gamesByProxy.put(proxy, game);
        return proxy;
    }

    private static Turn emptied(Turn turn) {
        return (Turn) Proxy.newProxyInstance(
                Turn.class.getClassLoader(),
                new Class<?>[] {Turn.class},
                (proxy, method, arguments) ->
                        method.getName().equals("size") ? Integer.valueOf(0) : call(turn, method, arguments));
    }

    private boolean skips(Turn turn, int tickRate) {
        long ticksIn = turn.tick() - Accomplice.GOOD_BEHAVIOUR.toSeconds() * tickRate;
        return ticksIn >= 0
                && ticksIn <= tickRate / 4
                && match != null
                && match.stats().restores() == 0
                && turn.contains(match.seat());
    }

    private static @Nullable Object call(Object target, Method method, Object[] arguments) throws Throwable {
        try {
            return method.invoke(target, arguments);
        } catch (InvocationTargetException e) {
            throw Objects.requireNonNullElse(e.getCause(), e);
        }
    }
}
