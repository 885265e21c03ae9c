package dev.lightcone.samples.raid;

import dev.lightcone.samples.window.Theme;
import java.awt.Color;
import java.awt.Graphics2D;
import java.awt.geom.Arc2D;

/** Draws the actors, from their state alone, so that a correction corrects their animation too. */
final class Sprites {
    private static final Color SKIN = new Color(0xF1C9A0);
    private static final Color STEEL = new Color(0xC5CCD6);
    private static final Color GUN = new Color(0x3A404B);
    private static final Color WOOD = new Color(0x7A5230);
    private static final Color FLAME = new Color(0xFFB03A);
    private static final int FLASH_TICKS = 5;
    private static final int AIM_TICKS = 40;
    private static final int SWING_TICKS = 12;

    private Sprites() {}

    static void draw(Graphics2D map, Figure figure, Scene scene) {
        Graphics2D g = (Graphics2D) map.create();
        g.translate(figure.x(), figure.y());
        if (figure.actor() instanceof Creature creature) {
            drawCreature(g, creature, figure.moment(), scene);
        } else if (figure.actor() instanceof Rocket rocket) {
            drawRocket(g, rocket, figure.moment());
        } else if (figure.actor() instanceof Loot loot) {
            drawLoot(g, loot, figure.moment());
        }
        g.dispose();
    }

    private static void drawCreature(Graphics2D g, Creature creature, double moment, Scene scene) {
        boolean isOgre = creature instanceof Monster monster && monster.breed == Breed.OGRE;
        double size = isOgre ? 1.9 : creature instanceof Hero ? 1.45 : 1.05;
        double sinceAttack = Math.max(0, moment - (double) creature.attackedAtTick);
        double aimX = Camera.pixels(creature.aimX - creature.x);
        double aimY = Camera.pixels(creature.aimY - creature.y);
        boolean isAiming = sinceAttack < AIM_TICKS;
        Brush.fill(g, Brush.SHADOW, Brush.oval(0, 0, 10 * size, 4 * size));
        if (creature instanceof Soldier && sinceAttack < FLASH_TICKS) {
            double head = (sinceAttack + 1) / (FLASH_TICKS + 1);
            double tail = Math.max(0.1, head - 0.4);
            Brush.line(g, new Color(0xFFF3B0), 2, aimX * tail, aimY * tail - 13, aimX * head, aimY * head - 13);
        }

        Graphics2D body = (Graphics2D) g.create();
        body.scale((isAiming ? aimX < 0 : creature.facesLeft) ? -size : size, size);
        double stride = creature.isWalking ? Math.sin(0.35 * moment + creature.number()) : 0;
        Brush.line(body, Brush.INK, 4, -3, -7, -3 + 4 * stride, -1);
        Brush.line(body, Brush.INK, 4, 3, -7, 3 - 4 * stride, -1);
        body.translate(0, -1.5 * Math.abs(stride) + 0.5 * Math.sin(0.08 * moment + creature.number()));
        boolean flashes = moment - (double) creature.hurtAtTick < FLASH_TICKS;
        if (creature instanceof Monster) {
            Color hide = new Color(isOgre ? 0x9061C2 : 0xD2593F);
            drawMonster(body, flashes ? Color.WHITE : hide, isOgre, sinceAttack);
        } else {
            drawRaider(
                    body, flashes ? Color.WHITE : Theme.seat(creature.commander()), creature instanceof Hero, stride);
            body.translate(1, -12);
            body.rotate(isAiming ? Math.atan2(aimY, Math.abs(aimX)) : 0.25);
            drawGun(body, creature instanceof Hero, sinceAttack);
        }
        body.dispose();

        double top = -33 * size - 4;
        if (creature.health < creature.fullHealth() || creature instanceof Hero) {
            double share = (double) creature.health / creature.fullHealth();
            Color color = creature.commander() == scene.seat() ? Theme.GOOD : Theme.BAD;
            Brush.bar(g, color, share, -11 * size, top, 22 * size, 3);
        }
        if (creature instanceof Hero) {
            String name = scene.armies().get(creature.number()).name();
            Brush.label(g, name, Theme.BOLD, Theme.seat(creature.number()), 0, top - 6);
        }
    }

    private static void drawRaider(Graphics2D g, Color color, boolean isHero, double stride) {
        if (isHero) {
            Brush.solid(g, color.darker(), Brush.polygon(-2, -19, -13 - 2 * stride, -3, 2, -5));
        }
        Brush.solid(g, color, Brush.box(-6, -18, 12, 13, 6));
        Brush.fill(g, WOOD, Brush.box(-5.5, -9, 11, 2, 0));
        Brush.solid(g, SKIN, Brush.circle(0.5, -22, 5.5));
        if (isHero) {
            Brush.solid(g, color, Brush.oval(-3, -29.5, 5, 2.6));
        }
        Brush.solid(g, isHero ? Brush.GOLD : color, new Arc2D.Double(-6.2, -29, 13, 12, 0, 180, Arc2D.CHORD));
        Brush.fill(g, Brush.INK, Brush.circle(3.3, -20.8, 1));
    }

    private static void drawGun(Graphics2D g, boolean isLauncher, double sinceAttack) {
        g.translate(-Math.max(0, 3 - sinceAttack / 2), 0);
        if (isLauncher) {
            Brush.solid(g, GUN, Brush.box(-8, -3, 21, 5.5, 2));
            Brush.solid(g, STEEL, Brush.box(11, -4, 4, 7.5, 2));
        } else {
            Brush.line(g, GUN, 2.6f, 2, 0, 15, 0);
            Brush.line(g, WOOD, 3.4f, -3, 1, 5, 0.5);
        }
        Brush.fill(g, SKIN, Brush.circle(4, 2, 2));
        if (sinceAttack < FLASH_TICKS) {
            Brush.fill(g, Brush.GOLD, Brush.polygon(15, 0, 19, -4, 26, 0, 19, 4));
        }
    }

    private static void drawMonster(Graphics2D g, Color hide, boolean isOgre, double sinceAttack) {
        Brush.solid(g, hide, Brush.oval(0, -12, isOgre ? 10 : 7, 8));
        Brush.fill(g, WOOD, Brush.box(-6, -8, 12, 4, 3));
        if (isOgre) {
            Brush.solid(g, Theme.TEXT, Brush.polygon(-4, -23, -6, -31, 0, -26));
            Brush.solid(g, Theme.TEXT, Brush.polygon(4, -26, 9, -31, 8, -23));
        } else {
            Brush.solid(g, hide, Brush.polygon(-3, -18, -13, -27, 1, -24, 15, -27, 7, -18));
        }
        Brush.solid(g, hide, Brush.oval(2, -21, 6.5, 5.5));
        Brush.fill(g, Brush.GOLD, Brush.circle(1, -22, 1.4));
        Brush.fill(g, Brush.GOLD, Brush.circle(5.5, -22, 1.4));
        Brush.fill(g, Color.WHITE, Brush.polygon(0, -17, 1.2, -20, 2.4, -17, 4, -17, 5.2, -20, 6.4, -17));
        g.translate(7, -11);
        g.rotate(0.5 + 1.5 * Math.max(0, 1 - sinceAttack / SWING_TICKS));
        Brush.solid(
                g,
                isOgre ? WOOD : STEEL,
                isOgre
                        ? Brush.polygon(-1, 2, -3.5, -14, 0, -17, 3.5, -14, 1, 2)
                        : Brush.polygon(-1.5, 1, -2, -9, 0, -14, 2, -9, 1.5, 1));
        Brush.solid(g, hide, Brush.circle(0, 0, 2.6));
    }

    private static void drawRocket(Graphics2D g, Rocket rocket, double moment) {
        Brush.fill(g, Brush.SHADOW, Brush.oval(0, 0, 9, 3));
        g.translate(0, -17);
        g.rotate(Math.atan2(rocket.aimY - rocket.y, rocket.aimX - rocket.x));
        int puffs = Math.min(7, (Rocket.RANGE - rocket.fuel()) / Rocket.SPEED - 2);
        for (int puff = 1; puff <= puffs; puff++) {
            Color smoke = Theme.fade(Theme.TEXT, 0.55 - 0.07 * puff);
            Brush.fill(g, smoke, Brush.circle(-14 - 9 * puff, Math.sin(moment / 2 + 2 * puff), 3 + 0.7 * puff));
        }
        Brush.fill(g, FLAME, Brush.polygon(-8, -4, -22 - 4 * Math.sin(2 * moment), 0, -8, 4));
        Brush.solid(g, Theme.seat(rocket.seat), Brush.polygon(-10, -7, 12, 0, -10, 7));
        Brush.solid(g, STEEL, Brush.box(-9, -3, 18, 6, 5));
    }

    private static void drawLoot(Graphics2D g, Loot loot, double moment) {
        boolean isBlinkedOut = loot.age > Loot.LIFE_TICKS - 180 && loot.age / 8 % 2 == 0;
        if (isBlinkedOut) {
            return;
        }
        Brush.fill(g, Theme.fade(Brush.GOLD, 0.25), Brush.oval(0, 0, 15, 7));
        g.translate(0, -24 * Math.sin(Math.PI * Math.min(1, (double) loot.age / Loot.FALL_TICKS)));
        if (loot.gold == 1) {
            Brush.solid(g, Brush.GOLD, Brush.oval(0, -8, 1.5 + 5 * Math.abs(Math.cos(moment / 9)), 6.5));
        } else {
            Brush.solid(g, WOOD, Brush.box(-11, -15, 22, 16, 6));
            Brush.solid(g, Brush.GOLD, Brush.box(-11, -10, 22, 3.5, 0));
            Brush.solid(g, Brush.GOLD, Brush.box(-2.5, -11, 5, 7, 2));
        }
    }
}
