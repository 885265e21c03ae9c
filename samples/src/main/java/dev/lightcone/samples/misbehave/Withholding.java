package dev.lightcone.samples.misbehave;

/** Stays in touch, but sends no more of its log: what it has committed to is never revealed. */
final class Withholding implements Trick {
    @Override
    public void onSend(Accomplice accomplice, int link, Draft packet) {
        if (accomplice.isTimeToCheat()) {
            packet.removeIf(frame -> Draft.isSegmentOf(accomplice.seat(), frame));
        }
    }
}
