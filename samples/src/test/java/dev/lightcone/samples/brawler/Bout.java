package dev.lightcone.samples.brawler;

import dev.lightcone.Setup;
import dev.lightcone.Turn;
import java.lang.reflect.Method;
import java.lang.reflect.Proxy;
import java.nio.ByteBuffer;
import java.util.ArrayList;
import java.util.List;
import java.util.function.BooleanSupplier;
import org.jspecify.annotations.Nullable;

/** Steps a brawler by hand, so that a test can press a button in one exact tick. It starts as the fight does. */
final class Bout {
    final Brawler game = new Brawler(Setup.of(Brawler.RULES, 1));
    final Fighter left = game.fighters[0];
    final Fighter right = game.fighters[1];
    final List<Object> effects = new ArrayList<>();

    @Nullable
    ByteBuffer result;

    private final int[] buttons = new int[Brawler.SEATS];
    private final Turn turn = (Turn) Proxy.newProxyInstance(
            Turn.class.getClassLoader(),
            new Class<?>[] {Turn.class},
            (proxy, method, arguments) -> answer(method, arguments[0]));

    Bout() {
        run(Brawler.INTRO_TICKS);
    }

    /** Puts the fighters within reach of every move. */
    Bout closeIn() {
        left.x = -Fighter.HALF_WIDTH;
        right.x = Fighter.HALF_WIDTH;
        return this;
    }

    Bout hold(int leftButtons, int rightButtons) {
        buttons[0] = leftButtons;
        buttons[1] = rightButtons;
        return this;
    }

    Bout run(int ticks) {
        for (int i = 0; i < ticks; i++) {
            game.step(turn);
        }
        return this;
    }

    /** Returns how many ticks it took. */
    int runUntil(BooleanSupplier condition) {
        for (int ticks = 0; ticks <= Brawler.ROUND_TICKS; ticks++) {
            if (condition.getAsBoolean()) {
                return ticks;
            }
            run(1);
        }
        throw new AssertionError("it never happened:\n" + game.dump());
    }

    int runUntilContact() {
        int before = effects.size();
        return runUntil(() -> effects.size() > before);
    }

    private @Nullable Object answer(Method method, Object argument) {
        switch (method.getName()) {
            case "input" -> {
                return Buttons.input(buttons[(int) argument]);
            }
            case "emit" -> effects.add(argument);
            case "end" -> result = (ByteBuffer) argument;
            default -> throw new UnsupportedOperationException(method.getName());
        }
        return null;
    }
}
