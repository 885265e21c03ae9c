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
    /** Stands in {@link #typed()} for the keys that paste. It is what Ctrl-V types. */
    static final char PASTE = 0x16;

    private final BitSet keysDown = new BitSet();
    private final BitSet keysPressed = new BitSet();
    private final BitSet buttonsDown = new BitSet();
    private final BitSet buttonsPressed = new BitSet();
    private final BitSet buttonsReleased = new BitSet();
    private final Point mouse = new Point(View.WIDTH / 2, View.HEIGHT / 2);
    private final Point pressedAt = new Point(mouse);
    private final StringBuilder typed = new StringBuilder();
    private int wheel;
    private boolean wasTouched;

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

    /** Returns the characters typed since the last frame, with those of Enter and Backspace. */
    String typed() {
        return typed.toString();
    }

    /** Returns whether a key or the mouse was used since the last frame. */
    boolean wasTouched() {
        return wasTouched;
    }

    void beginFrame() {
        typed.setLength(0);
        wasTouched = false;
        keysPressed.clear();
        buttonsPressed.clear();
        buttonsReleased.clear();
        wheel = 0;
    }

    void moveMouse(Point point) {
        mouse.setLocation(point);
    }

    void apply(AWTEvent event) {
        wasTouched |= event instanceof KeyEvent
                || event.getID() == MouseEvent.MOUSE_MOVED
                || event.getID() == MouseEvent.MOUSE_PRESSED;
        switch (event.getID()) {
            case KeyEvent.KEY_TYPED -> {
                KeyEvent key = (KeyEvent) event;
                if (!key.isMetaDown()) {
                    typed.append(key.getKeyChar());
                } else if (key.getKeyChar() == 'v') {
                    typed.append(PASTE);
                }
            }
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
