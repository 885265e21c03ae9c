package dev.lightcone.samples.misbehave;

import dev.lightcone.internal.codecs.wire.SegmentDecoder;
import java.util.function.IntPredicate;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** Tells some of the other peers a {@link Story} in place of the true log. */
final class Storyteller implements Trick {
    private final Supplier<Story.Liar> liars;
    private final IntPredicate isDeceived;
    private @Nullable Story story;

    /** The predicate chooses the links that get the story. */
    Storyteller(Supplier<Story.Liar> liars, IntPredicate isDeceived) {
        this.liars = liars;
        this.isDeceived = isDeceived;
    }

    @Override
    public void onReceive(Accomplice accomplice, int link, Draft packet) {
        if (story != null && story.liar().coversItsEars(accomplice)) {
            packet.clear();
        }
    }

    @Override
    public void onSend(Accomplice accomplice, int link, Draft packet) {
        packet.spellOutRecaps();
        for (SegmentDecoder segment : packet.segmentsOf(accomplice.seat())) {
            if (story == null || story.stint() != segment.stint()) {
                story = new Story(segment.stint(), liars.get(), accomplice.keys());
            }
            story.follow(accomplice, segment);
            if (isDeceived.test(link)) {
                story.tell(segment, packet, accomplice.keys());
            }
        }
    }
}
