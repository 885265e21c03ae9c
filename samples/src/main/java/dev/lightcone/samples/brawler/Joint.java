package dev.lightcone.samples.brawler;

/** A point of a body, in pixels: {@code x} is forward, and {@code y} is up from between the feet. */
record Joint(double x, double y) {
    private static final double LIMB_RADIUS = 14;

    Joint plus(double dx, double dy) {
        return new Joint(x + dx, y + dy);
    }

    Joint towards(Joint other, double share) {
        return plus(share * (other.x - x), share * (other.y - y));
    }

    double distance(Joint other) {
        return Math.hypot(other.x - x, other.y - y);
    }

    /** Returns the point that far from here, in the other's direction. */
    Joint along(Joint other, double length) {
        return towards(other, length / Math.max(0.01, distance(other)));
    }

    /** Returns the knee (side 1) or the elbow (side -1) between here and the limb's end, above the floor. */
    Joint bend(Joint end, double bone, int side) {
        double span = Math.max(0.01, distance(end));
        double out = side * Math.sqrt(Math.max(0, bone * bone - span * span / 4)) / span;
        Joint middle = towards(end, 0.5).plus(out * (y - end.y), out * (end.x - x));
        return new Joint(middle.x, Math.max(LIMB_RADIUS, middle.y));
    }
}
