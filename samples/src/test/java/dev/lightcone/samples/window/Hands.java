package dev.lightcone.samples.window;

import java.awt.Component;
import java.awt.Point;
import java.awt.event.KeyEvent;
import java.awt.event.MouseEvent;

/** Works the controls without a window. Each gesture is one frame's. */
public final class Hands {
    private final Component source = new Component() {};

    public Controls idle() {
        return new Controls();
    }

    public Controls press(int key) {
        Controls controls = new Controls();
        controls.apply(new KeyEvent(source, KeyEvent.KEY_PRESSED, 0, 0, key, KeyEvent.CHAR_UNDEFINED));
        return controls;
    }

    public Controls click(int button, Point at) {
        return drag(button, at, at);
    }

    public Controls drag(int button, Point from, Point to) {
        Controls controls = new Controls();
        controls.moveMouse(from);
        controls.apply(new MouseEvent(source, MouseEvent.MOUSE_PRESSED, 0, 0, 0, 0, 0, 0, 1, false, button));
        controls.moveMouse(to);
        controls.apply(new MouseEvent(source, MouseEvent.MOUSE_RELEASED, 0, 0, 0, 0, 0, 0, 1, false, button));
        return controls;
    }
}
