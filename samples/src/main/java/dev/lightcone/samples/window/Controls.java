package dev.lightcone.samples.window;

import java.awt.AWTEvent;
import java.awt.Point;
import java.awt.event.FocusEvent;
import java.awt.event.KeyEvent;
import java.awt.event.MouseEvent;
import java.awt.event.MouseWheelEvent;
import java.util.BitSet;

/**
 * Keyboard and mouse as they stand in this frame. Keys are {@code KeyEvent.VK_*}, buttons {@code MouseEvent.BUTTON*},
 * and points are in the {@link View}'s units.
 */
public final class Controls {
    private final BitSet keysDown = new BitSet();
    private final BitSet keysPressed = new BitSet();
    private final BitSet buttonsDown = new BitSet();
    private final BitSet buttonsPressed = new BitSet();
    private final BitSet buttonsReleased = new BitSet();
    private final Point mouse = new Point(View.WIDTH / 2, View.HEIGHT / 2);
    private final Point pressedAt = new Point(mouse);
    private int wheel;

    Controls() {}

    /** Returns whether the key is held, or was tapped since the last frame. */
    public boolean isKeyDown(int key) {
        return keysDown.get(key) || keysPressed.get(key);
    }

    /** Returns the way to walk along x, by A and D or the arrows: -1, 0 or 1. */
    public int walkX() {
        return held(KeyEvent.VK_D, KeyEvent.VK_RIGHT) - held(KeyEvent.VK_A, KeyEvent.VK_LEFT);
    }

    /** Returns the way to walk along y, by W and S or the arrows; down is positive. */
    public int walkY() {
        return held(KeyEvent.VK_S, KeyEvent.VK_DOWN) - held(KeyEvent.VK_W, KeyEvent.VK_UP);
    }

    public boolean wasKeyPressed(int key) {
        return keysPressed.get(key);
    }

    /** Returns whether the button is held, or was clicked since the last frame. */
    public boolean isButtonDown(int button) {
        return buttonsDown.get(button) || buttonsPressed.get(button);
    }

    public boolean wasButtonPressed(int button) {
        return buttonsPressed.get(button);
    }

    public boolean wasButtonReleased(int button) {
        return buttonsReleased.get(button);
    }

    public Point mouse() {
        return new Point(mouse);
    }

    /** Returns where a button last went down: the other corner of a drag. */
    public Point pressedAt() {
        return new Point(pressedAt);
    }

    /** Returns the wheel's notches since the last frame; positive is towards the player. */
    public int wheel() {
        return wheel;
    }

    void beginFrame() {
        keysPressed.clear();
        buttonsPressed.clear();
        buttonsReleased.clear();
        wheel = 0;
    }

    void moveMouse(Point point) {
        mouse.setLocation(point);
    }

    void apply(AWTEvent event) {
        switch (event.getID()) {
            case KeyEvent.KEY_PRESSED -> {
                keysDown.set(((KeyEvent) event).getKeyCode());
                keysPressed.set(((KeyEvent) event).getKeyCode());
            }
            case KeyEvent.KEY_RELEASED -> keysDown.clear(((KeyEvent) event).getKeyCode());
            case MouseEvent.MOUSE_PRESSED -> {
                buttonsDown.set(((MouseEvent) event).getButton());
                buttonsPressed.set(((MouseEvent) event).getButton());
                pressedAt.setLocation(mouse);
            }
            case MouseEvent.MOUSE_RELEASED -> {
                buttonsDown.clear(((MouseEvent) event).getButton());
                buttonsReleased.set(((MouseEvent) event).getButton());
            }
            case MouseEvent.MOUSE_WHEEL -> wheel += ((MouseWheelEvent) event).getWheelRotation();
            // The release of a held key would go to another window.
            case FocusEvent.FOCUS_LOST -> {
                keysDown.clear();
                buttonsDown.clear();
            }
            default -> {}
        }
    }

    private int held(int key, int otherKey) {
        return isKeyDown(key) || isKeyDown(otherKey) ? 1 : 0;
    }
}
