package dev.lightcone.samples.window;

import java.awt.Toolkit;
import java.awt.datatransfer.DataFlavor;
import java.awt.datatransfer.StringSelection;
import java.awt.datatransfer.UnsupportedFlavorException;
import java.io.IOException;

/** The system's clipboard, for text. */
final class Clipboard {
    private Clipboard() {}

    /** Returns false if another program holds the clipboard just now. */
    static boolean copy(String text) {
        try {
            Toolkit.getDefaultToolkit().getSystemClipboard().setContents(new StringSelection(text), null);
            return true;
        } catch (IllegalStateException busy) {
            return false;
        }
    }

    /** Returns an empty string if the clipboard has no text to give. */
    static String paste() {
        try {
            return (String) Toolkit.getDefaultToolkit().getSystemClipboard().getData(DataFlavor.stringFlavor);
        } catch (IllegalStateException | UnsupportedFlavorException | IOException noText) {
            return "";
        }
    }
}
