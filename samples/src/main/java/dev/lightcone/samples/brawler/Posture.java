package dev.lightcone.samples.brawler;

/** A key frame. Knees and elbows follow from it. The lead side is the one nearer to the rival. */
record Posture(Joint hip, Joint neck, Joint leadHand, Joint rearHand, Joint leadFoot, Joint rearFoot) {
    /** Takes the x and y of each joint, in the order of the components. */
    static Posture of(double... xy) {
        return new Posture(
                new Joint(xy[0], xy[1]),
                new Joint(xy[2], xy[3]),
                new Joint(xy[4], xy[5]),
                new Joint(xy[6], xy[7]),
                new Joint(xy[8], xy[9]),
                new Joint(xy[10], xy[11]));
    }

    /** Returns a blend; the share is clamped to 0..1. */
    Posture towards(Posture other, double share) {
        double clamped = Math.max(0, Math.min(1, share));
        return new Posture(
                hip.towards(other.hip, clamped),
                neck.towards(other.neck, clamped),
                leadHand.towards(other.leadHand, clamped),
                rearHand.towards(other.rearHand, clamped),
                leadFoot.towards(other.leadFoot, clamped),
                rearFoot.towards(other.rearFoot, clamped));
    }

    /** Raises all but the feet. */
    Posture raised(double dy) {
        return new Posture(
                hip.plus(0, dy),
                neck.plus(0, dy),
                leadHand.plus(0, 1.4 * dy),
                rearHand.plus(0, 1.2 * dy),
                leadFoot,
                rearFoot);
    }

    Posture withFeet(Joint lead, Joint rear) {
        return new Posture(hip, neck, leadHand, rearHand, lead, rear);
    }
}
