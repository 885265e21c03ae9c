package dev.lightcone.samples.brawler;

import dev.lightcone.math.RandomStream;
import dev.lightcone.samples.window.Theme;
import dev.lightcone.samples.window.View;
import java.awt.BasicStroke;
import java.awt.Color;
import java.awt.GradientPaint;
import java.awt.Graphics2D;
import java.awt.LinearGradientPaint;
import java.awt.RadialGradientPaint;
import java.awt.geom.Line2D;
import java.awt.geom.Path2D;
import java.awt.image.BufferedImage;
import org.jspecify.annotations.Nullable;

/** The stage: a temple's terrace at dusk. It is painted once for each size of the window. */
final class Scenery {
    /** Where the fighters stand. */
    static final int FLOOR = 540;

    private static final int TERRACE = 478;
    private static final Color TIMBER = new Color(0x24142A);
    private static final Color GLOW = new Color(0xFFC983);

    private @Nullable BufferedImage picture;

    void draw(Graphics2D g) {
        double scale = g.getTransform().getScaleX();
        int width = Math.max(1, (int) (View.WIDTH * scale));
        if (picture == null || picture.getWidth() != width) {
            picture = new BufferedImage(width, Math.max(1, (int) (View.HEIGHT * scale)), BufferedImage.TYPE_INT_RGB);
            Graphics2D canvas = picture.createGraphics();
            canvas.setRenderingHints(g.getRenderingHints());
            canvas.scale(scale, scale);
            paintLandscape(canvas, new RandomStream(3));
            paintTerrace(canvas);
            canvas.dispose();
        }
        g.drawImage(picture, 0, 0, View.WIDTH, View.HEIGHT, null);
    }

    private static void paintLandscape(Graphics2D g, RandomStream random) {
        Color[] sky = {new Color(0x141233), new Color(0x4B2660), new Color(0xC8566A), new Color(0xF5A56B)};
        g.setPaint(new LinearGradientPaint(0, 0, 0, 400, new float[] {0, 0.4f, 0.78f, 1}, sky));
        g.fillRect(0, 0, View.WIDTH, TERRACE);
        for (int star = 0; star < 70; star++) {
            int y = random.nextInt(190);
            g.setColor(Theme.fade(Color.WHITE, 0.7 - y / 280.0));
            g.fillOval(random.nextInt(View.WIDTH), y, 2, 2);
        }
        glow(g, 640, 300, 170);
        g.setColor(new Color(0xFFDFA8));
        g.fillOval(640 - 62, 300 - 62, 124, 124);
        paintRidge(g, random, 325, 46, new Color(0x8A4468));
        paintRidge(g, random, 372, 36, new Color(0x5E3160));
        paintPagoda(g, 200, 420, new Color(0x3D2350));
        paintRidge(g, random, 416, 18, new Color(0x3D2350));
    }

    private static void paintRidge(Graphics2D g, RandomStream random, int level, int height, Color color) {
        Path2D ridge = new Path2D.Double();
        ridge.moveTo(0, TERRACE);
        for (int x = 0; x < View.WIDTH + 32; x += 32) {
            ridge.lineTo(x, level + height * Math.sin(x / 105.0 + level) - random.nextInt(height / 2));
        }
        ridge.lineTo(View.WIDTH, TERRACE);
        g.setColor(color);
        g.fill(ridge);
    }

    private static void paintPagoda(Graphics2D g, int x, int base, Color color) {
        g.setColor(color);
        g.fillRect(x - 1, base - 240, 3, 60);
        for (int storey = 0; storey < 4; storey++) {
            int half = 42 - 7 * storey;
            int eaves = base - 46 - 44 * storey;
            Path2D roof = new Path2D.Double();
            roof.moveTo(x - half - 32, eaves - 8);
            roof.quadTo(x - half / 2.0, eaves - 4, x, eaves - 30);
            roof.quadTo(x + half / 2.0, eaves - 4, x + half + 32, eaves - 8);
            roof.quadTo(x, eaves + 18, x - half - 32, eaves - 8);
            g.setColor(color);
            g.fill(roof);
            g.fillRect(x - half, eaves, 2 * half, 46);
            g.setColor(Theme.fade(GLOW, 0.6));
            g.fillRect(x - 4, eaves + 9, 8, 11);
        }
    }

    private static void paintTerrace(Graphics2D g) {
        g.setPaint(new GradientPaint(0, TERRACE, new Color(0x7A4648), 0, View.HEIGHT, new Color(0x1E1424)));
        g.fillRect(0, TERRACE, View.WIDTH, View.HEIGHT - TERRACE);
        g.setStroke(new BasicStroke(1.5f));
        g.setColor(Theme.fade(TIMBER, 0.45));
        for (int plank = -12; plank <= 12; plank++) {
            g.draw(new Line2D.Double(
                    View.WIDTH / 2.0 + 46 * plank, TERRACE, View.WIDTH / 2.0 + 84 * plank, View.HEIGHT));
        }
        g.setColor(TIMBER);
        g.fillRect(0, TERRACE - 46, View.WIDTH, 7);
        g.fillRect(0, TERRACE - 24, View.WIDTH, 4);
        g.fillRect(0, TERRACE - 4, View.WIDTH, 6);
        for (int x = 64; x < View.WIDTH; x += 128) {
            g.fillRoundRect(x - 6, TERRACE - 58, 12, 60, 6, 6);
        }
        for (int side = -1; side <= 1; side += 2) {
            int post = View.WIDTH / 2 + side * 500;
            int lantern = post - side * 52;
            glow(g, lantern, 220, 80);
            g.setColor(TIMBER);
            g.fillRect(post - 12, 150, 24, TERRACE - 130);
            g.fillRect(post - 72, 160, 144, 9);
            g.fillRect(lantern - 1, 165, 2, 30);
            g.fillRect(lantern - 9, 192, 18, 56);
            g.setColor(new Color(0xFF9E57));
            g.fillRoundRect(lantern - 18, 197, 36, 46, 28, 34);
        }
    }

    private static void glow(Graphics2D g, int x, int y, int radius) {
        Color[] colors = {Theme.fade(GLOW, 0.6), Theme.fade(GLOW, 0)};
        g.setPaint(new RadialGradientPaint(x, y, radius, new float[] {0, 1}, colors));
        g.fillOval(x - radius, y - radius, 2 * radius, 2 * radius);
    }
}
