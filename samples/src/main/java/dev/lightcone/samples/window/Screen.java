package dev.lightcone.samples.window;

import java.awt.AWTError;
import java.awt.AWTEvent;
import java.awt.Canvas;
import java.awt.Dimension;
import java.awt.Frame;
import java.awt.Graphics2D;
import java.awt.GraphicsEnvironment;
import java.awt.Point;
import java.awt.RenderingHints;
import java.awt.Toolkit;
import java.awt.event.KeyEvent;
import java.awt.event.MouseEvent;
import java.awt.event.WindowAdapter;
import java.awt.event.WindowEvent;
import java.awt.image.BufferedImage;
import java.util.Optional;
import java.util.Queue;
import java.util.concurrent.ConcurrentLinkedQueue;
import java.util.function.Consumer;

/** A window that its caller paints, 60 times a second, so that a game is polled and drawn by one thread. */
public final class Screen implements AutoCloseable {
    static final int BAR_HEIGHT = 52;

    private static final int HEIGHT = View.HEIGHT + BAR_HEIGHT;
    private static final long FRAME_NS = 1_000_000_000 / 60;

    private final Queue<AWTEvent> events = new ConcurrentLinkedQueue<>();
    private final Controls controls = new Controls();
    private final Frame frame;
    private final Canvas canvas = new InputCanvas(events);
    private BufferedImage image = new BufferedImage(View.WIDTH, HEIGHT, BufferedImage.TYPE_INT_RGB);
    private long nextFrameNs = System.nanoTime();
    private volatile boolean dismissed;

    private Screen(String title) {
        frame = new Frame(title);
        frame.addWindowListener(new WindowAdapter() {
            @Override
            public void windowClosing(WindowEvent event) {
                dismissed = true;
            }
        });
        frame.add(canvas);
        frame.pack();
        frame.setLocationRelativeTo(null);
        frame.setVisible(true);
        canvas.requestFocus();
        // Loading the fonts takes long enough to make a peer late, so do it before any match waits.
        paint(g -> Theme.centred(g, title, Theme.TITLE, Theme.TEXT, View.WIDTH / 2, HEIGHT / 2));
    }

    /** Opens a window, or returns nothing where there is no display. */
    public static Optional<Screen> open(String title) {
        try {
            return GraphicsEnvironment.isHeadless() ? Optional.empty() : Optional.of(new Screen(title));
        } catch (AWTError | UnsatisfiedLinkError unreachableDisplay) {
            return Optional.empty();
        }
    }

    /** Returns whether the player has closed the window or pressed Escape. */
    public boolean isDismissed() {
        return dismissed;
    }

    @Override
    public void close() {
        frame.dispose();
    }

    /** Returns whether a frame is due, and if so brings the {@link #controls()} up to date. */
    boolean beginFrame() {
        long nowNs = System.nanoTime();
        if (nowNs - nextFrameNs < 0) {
            return false;
        }
        nextFrameNs = nowNs + Math.max(0, FRAME_NS - (nowNs - nextFrameNs));
        controls.beginFrame();
        for (AWTEvent event = events.poll(); event != null; event = events.poll()) {
            if (event instanceof MouseEvent mouse) {
                controls.moveMouse(
                        new Point((int) ((mouse.getX() - left()) / scale()), (int) ((mouse.getY() - top()) / scale())));
            }
            controls.apply(event);
        }
        if (controls.wasKeyPressed(KeyEvent.VK_ESCAPE)) {
            dismissed = true;
        }
        return true;
    }

    Controls controls() {
        return controls;
    }

    /** Paints the view's area, clipped, with settings that the painter may change at will. */
    static void paintView(Graphics2D g, Consumer<Graphics2D> painter) {
        Graphics2D clipped = (Graphics2D) g.create(0, 0, View.WIDTH, View.HEIGHT);
        painter.accept(clipped);
        clipped.dispose();
    }

    void paint(Consumer<Graphics2D> painter) {
        double pixels = scale()
                * canvas.getGraphicsConfiguration().getDefaultTransform().getScaleX();
        int width = Math.max(1, (int) (View.WIDTH * pixels));
        if (image.getWidth() != width) {
            image = new BufferedImage(width, Math.max(1, (int) (HEIGHT * pixels)), BufferedImage.TYPE_INT_RGB);
        }
        Graphics2D g = image.createGraphics();
        g.scale(pixels, pixels);
        g.setColor(Theme.BACKGROUND);
        g.fillRect(0, 0, View.WIDTH, HEIGHT);
        g.setRenderingHint(RenderingHints.KEY_ANTIALIASING, RenderingHints.VALUE_ANTIALIAS_ON);
        g.setRenderingHint(RenderingHints.KEY_TEXT_ANTIALIASING, RenderingHints.VALUE_TEXT_ANTIALIAS_ON);
        g.setRenderingHint(RenderingHints.KEY_STROKE_CONTROL, RenderingHints.VALUE_STROKE_PURE);
        painter.accept(g);
        g.dispose();

        if (canvas.getGraphics() instanceof Graphics2D shown) {
            shown.drawImage(image, left(), top(), (int) (View.WIDTH * scale()), (int) (HEIGHT * scale()), null);
            shown.dispose();
            Toolkit.getDefaultToolkit().sync();
        }
    }

    private double scale() {
        return Math.min((double) canvas.getWidth() / View.WIDTH, (double) canvas.getHeight() / HEIGHT);
    }

    private int left() {
        return (int) (canvas.getWidth() - View.WIDTH * scale()) / 2;
    }

    private int top() {
        return (int) (canvas.getHeight() - HEIGHT * scale()) / 2;
    }

    /** Hands its events from AWT's thread to the painting one. */
    @SuppressWarnings("serial")
    private static final class InputCanvas extends Canvas {
        private final Queue<AWTEvent> events;

        InputCanvas(Queue<AWTEvent> events) {
            this.events = events;
            setPreferredSize(new Dimension(View.WIDTH, Screen.HEIGHT));
            setBackground(Theme.BACKGROUND);
            setIgnoreRepaint(true);
            setFocusTraversalKeysEnabled(false);
            enableEvents(AWTEvent.KEY_EVENT_MASK
                    | AWTEvent.FOCUS_EVENT_MASK
                    | AWTEvent.MOUSE_EVENT_MASK
                    | AWTEvent.MOUSE_MOTION_EVENT_MASK
                    | AWTEvent.MOUSE_WHEEL_EVENT_MASK);
        }

        @Override
        protected void processEvent(AWTEvent event) {
            events.add(event);
        }
    }
}
