package dev.lightcone.samples.brawler;

import dev.lightcone.samples.window.Theme;
import java.awt.BasicStroke;
import java.awt.Color;
import java.awt.Graphics2D;
import java.awt.Shape;
import java.awt.Stroke;
import java.awt.geom.Ellipse2D;
import java.awt.geom.Path2D;

/** Puts a body on a {@link Posture}. */
final class FighterPainter {
    private static final double LEG_BONE = 58;
    private static final double ARM_BONE = 43;
    private static final double NECK = 22;
    private static final Color INK = new Color(0x120C1C);
    private static final Color SKIN = new Color(0xF2BE94);
    private static final Color SHADED_SKIN = new Color(0xC98F6E);
    private static final Color CLOTH = new Color(0xF4F1EA);
    private static final Color HAIR = new Color(0x3A2530);
    private static final Stroke OUTLINE = stroke(5);

    private FighterPainter() {}

    static void drawShadow(Graphics2D g, Figure figure) {
        double width = Math.max(60, 150 - figure.y() / 30);
        g.setColor(Theme.fade(INK, 0.4));
        g.fill(new Ellipse2D.Double(figure.viewX() - width / 2, Scenery.FLOOR - 9, width, 18));
    }

    static void draw(Graphics2D view, Figure figure, int hitStop, double moment) {
        Graphics2D g = inBodySpace(view, figure);
        if (figure.fighter().state != Fighter.State.ATTACKING && hitStop > 0) {
            g.translate(hitStop % 2 == 0 ? 3 : -3, 0);
        }
        Posture body = figure.posture();
        Color suit = figure.color();
        g.setStroke(OUTLINE);
        drawArm(g, shoulder(body, -6), body.rearHand(), SHADED_SKIN, suit.darker());
        drawLeg(g, body.hip(), body.rearFoot(), SHADED_SKIN, suit.darker());
        drawLeg(g, body.hip(), body.leadFoot(), SKIN, suit);
        drawTorso(g, body, suit, moment);
        drawHead(g, body, suit, moment, figure.fighter().comboHits > 0);
        drawArm(g, shoulder(body, 2), body.leadHand(), SKIN, suit);
        g.dispose();
    }

    /** One path, so that limbs that overlap are no less transparent. */
    static void drawGhost(Graphics2D view, Figure figure) {
        Posture body = figure.posture();
        Joint shoulder = shoulder(body, 0);
        Path2D bones = line(body.hip(), body.neck());
        for (Joint hand : new Joint[] {body.leadHand(), body.rearHand()}) {
            bones.append(line(shoulder, shoulder.bend(hand, ARM_BONE, -1), hand), false);
        }
        for (Joint foot : new Joint[] {body.leadFoot(), body.rearFoot()}) {
            bones.append(line(body.hip(), body.hip().bend(foot, LEG_BONE, 1), foot), false);
        }
        bones.append(disc(body.neck().along(body.hip(), -NECK), 10), false);
        Graphics2D g = inBodySpace(view, figure);
        g.setStroke(stroke(20));
        g.setColor(Theme.fade(figure.color(), 0.35));
        g.draw(bones);
        g.setStroke(stroke(2));
        g.setColor(Theme.fade(Color.WHITE, 0.75));
        g.draw(bones);
        g.dispose();
    }

    private static void drawLeg(Graphics2D g, Joint hip, Joint foot, Color skin, Color suit) {
        Joint knee = hip.bend(foot, LEG_BONE, 1);
        Joint cuff = knee.towards(foot, 0.7);
        // A foot lies flat on the floor, and points along the shin in the air.
        Joint toe = foot.plus(18, -2).towards(foot.along(knee, -14).plus(5, 5), Math.min(1, (foot.y() - 8) / 20));
        paint(g, skin, limb(cuff, 9, foot, 7), limb(foot, 7, toe, 5));
        paint(g, suit, limb(hip, 19, knee, 15), limb(knee, 15, cuff, 12));
    }

    private static void drawArm(Graphics2D g, Joint shoulder, Joint hand, Color skin, Color glove) {
        Joint elbow = shoulder.bend(hand, ARM_BONE, -1);
        paint(g, skin, limb(shoulder, 13, elbow, 9), limb(elbow, 10, hand, 7));
        paint(g, glove, limb(hand.along(elbow, 9), 9, hand, 12));
    }

    private static void drawTorso(Graphics2D g, Posture body, Color suit, double moment) {
        Joint chest = body.neck().along(body.hip(), 24);
        Joint waist = body.hip().along(body.neck(), 12);
        paint(g, CLOTH, limb(waist.along(chest, 13), 18, chest, 25));
        Joint across = new Joint(0, 0).along(new Joint(chest.y() - waist.y(), waist.x() - chest.x()), 18);
        Joint knot = waist.plus(across.x(), across.y());
        paint(
                g,
                suit.darker().darker(),
                limb(waist.towards(knot, -1), 5, knot, 5),
                limb(knot, 3, knot.plus(6 + 3 * Math.sin(moment / 7), -24), 3));
    }

    private static void drawHead(Graphics2D view, Posture body, Color suit, double moment, boolean isHurt) {
        Graphics2D g = (Graphics2D) view.create();
        g.translate(body.neck().x(), body.neck().y());
        g.rotate(0.8
                * Math.atan2(
                        body.hip().x() - body.neck().x(),
                        body.neck().y() - body.hip().y()));
        Joint centre = new Joint(3, NECK);
        Joint knot = centre.plus(-18, 7);
        double flutter = 5 * Math.sin(moment / 5);
        paint(g, suit, limb(knot, 3, knot.plus(-28, flutter - 4), 2), limb(knot, 3, knot.plus(-21, -17 - flutter), 2));
        paint(
                g,
                HAIR,
                line(
                        centre.plus(-17, -6),
                        centre.plus(-25, 20),
                        centre.plus(-12, 19),
                        centre.plus(-10, 32),
                        centre.plus(0, 23),
                        centre.plus(10, 31),
                        centre.plus(11, 20),
                        centre.plus(23, 20),
                        centre.plus(15, 6)));
        paint(g, SKIN, limb(new Joint(0, 0), 8, centre, 8), limb(centre, 16, centre.plus(6, -8), 11));
        paint(g, suit, limb(knot.plus(2, 1), 3, centre.plus(15, 10), 3));
        g.setColor(INK);
        g.fill(isHurt ? limb(centre.plus(6, 1), 1.2, centre.plus(14, -1), 1.2) : disc(centre.plus(10, 0), 2.6));
        g.fill(limb(centre.plus(9, -11), isHurt ? 3 : 0.8, centre.plus(14, -11), isHurt ? 3 : 0.8));
        g.dispose();
    }

    private static Joint shoulder(Posture body, double forward) {
        return body.neck().along(body.hip(), 13).plus(forward, 0);
    }

    private static Graphics2D inBodySpace(Graphics2D view, Figure figure) {
        Graphics2D g = (Graphics2D) view.create();
        g.translate(figure.viewX(), figure.viewY());
        g.scale(figure.fighter().facing, -1);
        return g;
    }

    /** Outlines the shapes as one. */
    private static void paint(Graphics2D g, Color color, Shape... shapes) {
        g.setColor(INK);
        for (Shape shape : shapes) {
            g.draw(shape);
        }
        g.setColor(color);
        for (Shape shape : shapes) {
            g.fill(shape);
        }
    }

    /** Returns a tapered bar with round ends. */
    private static Shape limb(Joint from, double fromRadius, Joint to, double toRadius) {
        double heading = Math.atan2(to.y() - from.y(), to.x() - from.x());
        Joint[] corners = new Joint[14];
        for (int i = 0; i < 7; i++) {
            double angle = heading + Math.PI * (i / 6.0 - 0.5);
            corners[i] = to.plus(toRadius * Math.cos(angle), toRadius * Math.sin(angle));
            corners[7 + i] = from.plus(-fromRadius * Math.cos(angle), -fromRadius * Math.sin(angle));
        }
        Path2D bar = line(corners);
        bar.closePath();
        return bar;
    }

    private static Path2D line(Joint... joints) {
        Path2D path = new Path2D.Double();
        path.moveTo(joints[0].x(), joints[0].y());
        for (int i = 1; i < joints.length; i++) {
            path.lineTo(joints[i].x(), joints[i].y());
        }
        return path;
    }

    private static Shape disc(Joint centre, double radius) {
        return new Ellipse2D.Double(centre.x() - radius, centre.y() - radius, 2 * radius, 2 * radius);
    }

    private static Stroke stroke(float width) {
        return new BasicStroke(width, BasicStroke.CAP_ROUND, BasicStroke.JOIN_ROUND);
    }
}
