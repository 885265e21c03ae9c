package dev.lightcone.samples.misbehave;

/** One way of lying on the wire. It sees every packet of its peer, from the start, and acts once that is due. */
public interface Trick {
    /** May change the packet, or empty it so that nothing is sent. */
    void onSend(Accomplice accomplice, int link, Draft packet);

    /** May change the packet, or empty it so that the peer hears nothing. */
    default void onReceive(Accomplice accomplice, int link, Draft packet) {}

    /** Called after each poll of the peer. */
    default void afterPoll(Accomplice accomplice) {}
}
