package dev.lightcone.samples.window;

import java.awt.AWTException;
import java.awt.Rectangle;
import java.awt.Robot;
import java.awt.Toolkit;
import java.awt.event.InputEvent;
import java.awt.event.KeyEvent;
import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Path;
import java.util.Map;
import java.util.Scanner;
import javax.imageio.ImageIO;

/**
 * A process that works the mouse and keyboard of a display which one window fills. It takes an order a line, and
 * answers each with a line.
 */
public final class RobotUser {
    /** The size of that display, as Xvfb takes it. */
    public static final String DISPLAY_SIZE = View.WIDTH + "x" + (View.HEIGHT + Screen.BAR_HEIGHT);

    private static final Map<String, Rectangle> BUTTONS = Map.of(
            "copy", LobbyHeader.COPY,
            "ready", LobbyBar.READY,
            "start", LobbyBar.START,
            "leave", LobbyBar.LEAVE,
            "kick 1", PlayerList.kickButton(PlayerList.row(1)),
            "join 0", MatchList.joinButton(0),
            "join 1", MatchList.joinButton(1),
            "join typed", MatchList.JOIN_TYPED);

    private final Robot robot = new Robot();

    private RobotUser() throws AWTException {}

    public static void main(String[] args) throws AWTException, IOException {
        RobotUser user = new RobotUser();
        Scanner orders = new Scanner(System.in, StandardCharsets.UTF_8);
        while (orders.hasNextLine()) {
            System.out.println(user.obey(orders.next(), orders.nextLine().strip()));
        }
        System.exit(0);
    }

    private String obey(String verb, String object) throws IOException {
        switch (verb) {
            case "look" -> {
                // A still mouse would let the end screen close by itself.
                robot.mouseMove(1, 1);
                robot.mouseMove(2, 2);
                return isLit(BUTTONS.get(object)) ? "lit" : "dark";
            }
            case "clipboard" -> {
                return Clipboard.paste();
            }
            case "click" -> {
                Rectangle button = BUTTONS.get(object);
                robot.mouseMove((int) button.getCenterX(), (int) button.getCenterY());
                robot.mousePress(InputEvent.BUTTON1_DOWN_MASK);
                robot.mouseRelease(InputEvent.BUTTON1_DOWN_MASK);
            }
            case "type" -> object.chars().forEach(key -> press(KeyEvent.getExtendedKeyCodeForChar(key)));
            case "enter" -> press(KeyEvent.VK_ENTER);
            case "erase" -> press(KeyEvent.VK_BACK_SPACE);
            case "paste" -> {
                Clipboard.copy(object);
                robot.keyPress(KeyEvent.VK_CONTROL);
                press(KeyEvent.VK_V);
                robot.keyRelease(KeyEvent.VK_CONTROL);
            }
            case "photograph" -> {
                Rectangle all = new Rectangle(Toolkit.getDefaultToolkit().getScreenSize());
                ImageIO.write(
                        robot.createScreenCapture(all), "png", Path.of(object).toFile());
            }
            default -> throw new IllegalArgumentException(verb);
        }
        return "done";
    }

    /** Tells by its fill whether a button is the one that its screen is about. */
    private boolean isLit(Rectangle button) {
        return robot.getPixelColor(button.x + 5, (int) button.getCenterY()).equals(Theme.GOOD);
    }

    private void press(int key) {
        robot.keyPress(key);
        robot.keyRelease(key);
    }
}
