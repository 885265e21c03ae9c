package dev.lightcone.samples.brawler;

import static java.awt.event.KeyEvent.VK_A;
import static java.awt.event.KeyEvent.VK_C;
import static java.awt.event.KeyEvent.VK_D;
import static java.awt.event.KeyEvent.VK_DOWN;
import static java.awt.event.KeyEvent.VK_J;
import static java.awt.event.KeyEvent.VK_K;
import static java.awt.event.KeyEvent.VK_L;
import static java.awt.event.KeyEvent.VK_LEFT;
import static java.awt.event.KeyEvent.VK_RIGHT;
import static java.awt.event.KeyEvent.VK_S;
import static java.awt.event.KeyEvent.VK_UP;
import static java.awt.event.KeyEvent.VK_W;
import static java.awt.event.KeyEvent.VK_X;
import static java.awt.event.KeyEvent.VK_Z;

import dev.lightcone.samples.window.Controls;
import java.util.List;

/** Turns keys into {@link Buttons}. */
final class Keyboard {
    private record Binding(int button, int key, int otherKey) {}

    private static final List<Binding> BINDINGS = List.of(
            new Binding(Buttons.LEFT, VK_A, VK_LEFT),
            new Binding(Buttons.RIGHT, VK_D, VK_RIGHT),
            new Binding(Buttons.UP, VK_W, VK_UP),
            new Binding(Buttons.DOWN, VK_S, VK_DOWN),
            new Binding(Buttons.LIGHT, VK_J, VK_Z),
            new Binding(Buttons.HEAVY, VK_K, VK_X),
            new Binding(Buttons.UPPERCUT, VK_L, VK_C));

    private long lastTick = -1;
    private int buttons;

    /** The latest input wins, so a tap is held until a tick has taken it. */
    int read(Controls controls, long tick) {
        buttons &= tick == lastTick ? Buttons.ATTACKS : 0;
        lastTick = tick;
        for (Binding binding : BINDINGS) {
            if (controls.isKeyDown(binding.key) || controls.isKeyDown(binding.otherKey)) {
                buttons |= binding.button;
            }
        }
        return buttons;
    }
}
