package dev.lightcone.samples.archers;

import java.awt.Dimension;
import java.awt.Graphics2D;
import java.awt.RenderingHints;
import java.awt.geom.AffineTransform;
import java.awt.geom.Point2D;
import java.awt.image.BufferedImage;
import java.util.HashMap;
import java.util.Map;

/** Paints each picture once at the window's resolution and then copies it: 1,500 smooth figures a frame are slow. */
final class Sprites {
    /** Equal pictures must paint alike. */
    interface Picture {
        Dimension size();

        /** Paints around the origin. */
        void paint(Graphics2D g);
    }

    private final Map<Picture, BufferedImage> images = new HashMap<>();
    private double scale;

    void draw(Graphics2D g, Picture picture, Point2D centre) {
        AffineTransform view = g.getTransform();
        if (view.getScaleX() != scale) {
            scale = view.getScaleX();
            images.clear();
        }
        BufferedImage image = images.computeIfAbsent(picture, this::paint);
        Point2D pixel = view.transform(centre, null);
        int left = (int) Math.round(pixel.getX() - image.getWidth() / 2.0);
        int top = (int) Math.round(pixel.getY() - image.getHeight() / 2.0);
        g.setTransform(new AffineTransform());
        g.drawImage(image, left, top, null);
        g.setTransform(view);
    }

    private BufferedImage paint(Picture picture) {
        int width = (int) Math.ceil(picture.size().width * scale);
        int height = (int) Math.ceil(picture.size().height * scale);
        BufferedImage image = new BufferedImage(width, height, BufferedImage.TYPE_INT_ARGB_PRE);
        Graphics2D g = image.createGraphics();
        g.setRenderingHint(RenderingHints.KEY_ANTIALIASING, RenderingHints.VALUE_ANTIALIAS_ON);
        g.setRenderingHint(RenderingHints.KEY_STROKE_CONTROL, RenderingHints.VALUE_STROKE_PURE);
        g.translate(width / 2.0, height / 2.0);
        g.scale(scale, scale);
        picture.paint(g);
        g.dispose();
        return image;
    }
}
