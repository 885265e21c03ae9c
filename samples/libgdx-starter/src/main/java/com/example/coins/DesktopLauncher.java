package com.example.coins;

import com.badlogic.gdx.Gdx;
import com.badlogic.gdx.Input.Keys;
import com.badlogic.gdx.backends.lwjgl3.Lwjgl3Application;
import com.badlogic.gdx.backends.lwjgl3.Lwjgl3ApplicationConfiguration;
import dev.lightcone.LightconeException;
import dev.lightcone.Match;
import dev.lightcone.net.Lightcone;

/** Opens the game in a window. It hosts with no arguments, and joins with the host's address. */
public final class DesktopLauncher {
    private DesktopLauncher() {}

    public static void main(String[] args) {
        Lwjgl3ApplicationConfiguration window = new Lwjgl3ApplicationConfiguration();
        window.setTitle("Coins");
        window.setWindowedMode(Coins.WIDTH, Coins.HEIGHT);
        window.setForegroundFPS(120);
        window.disableAudio(true);
        try {
            new Lwjgl3Application(new CoinsApp(() -> open(args), DesktopLauncher::steer, System.out::println), window);
        } catch (LightconeException e) {
            System.err.println(e.getMessage());
            System.exit(1);
        }
    }

    private static Match<Coins> open(String[] args) {
        return args.length == 0
                ? Lightcone.host(7777, Coins.RULES, Coins::new)
                : Lightcone.join(args[0], Coins.RULES, Coins::new);
    }

    private static void steer(Match<Coins> match) {
        match.input(Coins.run(axis(Keys.LEFT, Keys.RIGHT), axis(Keys.DOWN, Keys.UP)));
    }

    private static int axis(int minus, int plus) {
        return (Gdx.input.isKeyPressed(plus) ? 1 : 0) - (Gdx.input.isKeyPressed(minus) ? 1 : 0);
    }
}
