package dev.lightcone.samples.raid;

import dev.lightcone.math.RandomStream;
import java.awt.Color;
import java.awt.Graphics2D;
import java.awt.Point;
import java.awt.Rectangle;
import java.awt.RenderingHints;
import java.awt.image.BufferedImage;
import java.util.LinkedHashMap;
import java.util.Map;

/** The ground, which no step knows of. It is painted in tiles as they come into sight, and the latest are kept. */
final class Terrain {
    static final Color GRASS = new Color(0x4C7A3C);
    static final Color ROAD = new Color(0x9A8256);

    private static final Color SEA = new Color(0x24577A);
    private static final Color SAND = new Color(0xC9B57E);
    private static final Color STONE = new Color(0x7C7F86);
    private static final int TILE = 256;
    private static final int MOST_TILES = 80;
    private static final int CELL = 64;

    /** The thread that draws also polls, and a whole view's worth of tiles would make this peer late. */
    private static final int NEW_TILES_PER_FRAME = 4;

    /** The most that a cell's scenery reaches beyond it. */
    private static final int OVERHANG = 2 * CELL;

    private static final double EDGE = Camera.pixels(RaidMap.EDGE);
    private static final double SPACING = Camera.pixels(RaidMap.SPACING);
    private static final int CLEARING = 400;

    private interface CellPainter {
        void paint(Graphics2D g, double x, double y, RandomStream random);
    }

    /** The least recently drawn comes first. */
    private final Map<Point, BufferedImage> tiles = new LinkedHashMap<>(2 * MOST_TILES, 0.75f, true);

    void draw(Graphics2D g, Rectangle sight) {
        int mostTiles = tiles.size() + NEW_TILES_PER_FRAME;
        g.setColor(GRASS);
        for (int y = sight.y & -TILE; y < sight.getMaxY(); y += TILE) {
            for (int x = sight.x & -TILE; x < sight.getMaxX(); x += TILE) {
                Point corner = new Point(x, y);
                if (tiles.size() < mostTiles || tiles.containsKey(corner)) {
                    g.drawImage(tiles.computeIfAbsent(corner, Terrain::paintTile), x, y, null);
                } else {
                    g.fillRect(x, y, TILE, TILE);
                }
            }
        }
        while (tiles.size() > MOST_TILES) {
            tiles.remove(tiles.keySet().iterator().next());
        }
    }

    private static BufferedImage paintTile(Point corner) {
        BufferedImage tile = new BufferedImage(TILE, TILE, BufferedImage.TYPE_INT_RGB);
        Graphics2D g = tile.createGraphics();
        g.setColor(SEA);
        g.fillRect(0, 0, TILE, TILE);
        g.setRenderingHint(RenderingHints.KEY_ANTIALIASING, RenderingHints.VALUE_ANTIALIAS_ON);
        g.translate(-corner.x, -corner.y);
        Brush.fill(g, SAND, Brush.box(-EDGE - 70, -EDGE - 70, 2 * EDGE + 140, 2 * EDGE + 140, 200));
        Brush.fill(g, GRASS, Brush.box(-EDGE - 30, -EDGE - 30, 2 * EDGE + 60, 2 * EDGE + 60, 140));
        paintCells(g, corner, 1, Terrain::paintMeadow);
        paintRoads(g, corner);
        paintLair(g, nearestLine(corner.x), nearestLine(corner.y));
        paintCells(g, corner, 2, Terrain::paintScenery);
        g.dispose();
        return tile;
    }

    /** Each cell draws from a seed of its own, so that neighbouring tiles agree on what crosses their border. */
    private static void paintCells(Graphics2D g, Point corner, int layer, CellPainter painter) {
        for (int top = corner.y - OVERHANG; top < corner.y + TILE + OVERHANG; top += CELL) {
            for (int left = corner.x - OVERHANG; left < corner.x + TILE + OVERHANG; left += CELL) {
                RandomStream random = new RandomStream(((long) left << 32) + 8L * top + layer);
                double x = left + random.nextInt(CELL);
                double y = top + random.nextInt(CELL);
                if (Math.max(Math.abs(x), Math.abs(y)) < EDGE - 30) {
                    painter.paint(g, x, y, random);
                }
            }
        }
    }

    private static void paintMeadow(Graphics2D g, double x, double y, RandomStream random) {
        Color patch = new Color(random.nextBoolean() ? 0x2270A04A : 0x222C5A30, true);
        Brush.fill(g, patch, Brush.oval(x, y, 30 + random.nextInt(30), 18 + random.nextInt(20)));
    }

    private static void paintRoads(Graphics2D g, Point corner) {
        double x = nearestLine(corner.x);
        double y = nearestLine(corner.y);
        for (int verge = 1; verge >= 0; verge--) {
            Color color = verge == 1 ? new Color(0x6F7A45) : ROAD;
            Brush.line(g, color, 44 + 14 * verge, x, -2 * SPACING, x, 2 * SPACING);
            Brush.line(g, color, 44 + 14 * verge, -2 * SPACING, y, 2 * SPACING, y);
        }
    }

    private static void paintLair(Graphics2D g, double x, double y) {
        Brush.fill(g, new Color(0x6F7A45), Brush.oval(x, y, 160, 138));
        Brush.fill(g, ROAD, Brush.oval(x, y, 152, 130));
        Brush.fill(g, new Color(0x4A4852), Brush.oval(x, y, 122, 104));
        RandomStream random = new RandomStream((long) (x + 7 * y));
        for (int ring = 1; ring <= 4; ring++) {
            for (int slab = 0; slab < 6 * ring; slab++) {
                double angle = 2 * Math.PI * (slab + ring / 2.0) / (6 * ring);
                int grey = 0x5C + random.nextInt(20);
                double slabX = x + 26 * ring * Math.cos(angle);
                double slabY = y + 22 * ring * Math.sin(angle);
                Brush.fill(g, new Color(grey, grey, grey + 8), Brush.box(slabX - 11, slabY - 9, 22, 18, 9));
            }
        }
        Brush.fill(g, new Color(0x2A1B3D), Brush.oval(x, y, 13, 11));
        for (int pillar = 0; pillar < 8; pillar++) {
            double angle = Math.PI * (pillar + 0.5) / 4;
            paintPillar(g, x + 138 * Math.cos(angle), y + 118 * Math.sin(angle), 18 + random.nextInt(24));
        }
    }

    private static void paintPillar(Graphics2D g, double x, double y, int height) {
        Brush.fill(g, Brush.SHADOW, Brush.oval(x + 5, y + 1, 16, 6));
        Brush.solid(g, STONE, Brush.box(x - 9, y - height, 18, height + 3, 6));
        Brush.fill(g, Brush.SHADOW, Brush.box(x + 3, y - height, 6, height + 3, 4));
        Brush.solid(g, STONE.brighter(), Brush.oval(x, y - height, 9, 4));
    }

    private static void paintScenery(Graphics2D g, double x, double y, RandomStream random) {
        double dx = Math.abs(x - nearestLine(x));
        double dy = Math.abs(y - nearestLine(y));
        double fromLair = Math.hypot(dx, 1.4 * dy);
        if (fromLair < 210) {
            return;
        }
        if (Math.min(dx, dy) < 32) {
            Brush.fill(g, ROAD.darker(), Brush.oval(x, y, 2 + random.nextInt(2), 1.6));
            return;
        }
        double woodiness = 0.3 + 0.45 * Math.sin(x / 170 + 2 * Math.sin(y / 260)) * Math.cos(y / 210);
        int roll = random.nextInt(100);
        if (fromLair > CLEARING && Math.min(dx, dy) > 85 && roll < 100 * woodiness) {
            paintTree(g, x, y, random);
        } else if (roll > 93) {
            Brush.fill(g, Brush.SHADOW, Brush.oval(x + 2, y + 3, 12, 4));
            Brush.solid(
                    g, STONE, Brush.polygon(x - 10, y + 3, x - 7, y - 6, x + 2, y - 9, x + 9, y - 3, x + 10, y + 4));
        } else if (roll > 76) {
            Color petals = new Color(random.nextBoolean() ? 0xF4EFD8 : 0xE7A0C0);
            for (int flower = 0; flower < 4; flower++) {
                Brush.fill(g, petals, Brush.circle(x + random.nextInt(20), y + random.nextInt(12), 1.7));
            }
        } else {
            for (int blade = -1; blade <= 1; blade++) {
                Brush.line(g, new Color(0x6A9A4C), 1.4f, x + 2 * blade, y, x + 4 * blade, y - 6);
            }
        }
    }

    private static void paintTree(Graphics2D g, double x, double y, RandomStream random) {
        double size = 17 + random.nextInt(9);
        Color leaves = new Color(0x22 + random.nextInt(24), 0x55 + random.nextInt(16), 0x2E);
        Brush.fill(g, Brush.SHADOW, Brush.oval(x + 5, y, size * 1.1, size * 0.4));
        Brush.solid(g, new Color(0x5B4128), Brush.box(x - 3, y - 14, 7, 15, 3));
        for (int tier = 0; tier < 3; tier++) {
            double half = size * (1 - 0.22 * tier);
            double base = y - 9 - 0.6 * size * tier;
            double tip = base - 1.2 * size;
            Brush.solid(g, leaves, Brush.polygon(x - half, base, x, tip, x + half, base, x, base + 4));
            Brush.fill(g, new Color(0x24D8FFA0, true), Brush.polygon(x - half, base, x, tip, x, base + 4));
        }
    }

    /** Returns the nearest row or column of lairs, along which a road runs. */
    private static double nearestLine(double pixel) {
        return SPACING * Math.max(-2, Math.min(2, Math.round(pixel / SPACING)));
    }
}
