package dev.lightcone.internal.replay;

import dev.lightcone.internal.BlockLength;
import dev.lightcone.internal.codecs.replay.EndDecoder;
import dev.lightcone.internal.codecs.replay.HashDecoder;
import dev.lightcone.internal.codecs.replay.OwnerDecoder;
import dev.lightcone.internal.codecs.replay.RestoreDecoder;
import dev.lightcone.internal.codecs.replay.SeatDecoder;
import dev.lightcone.internal.codecs.replay.SignatureDecoder;
import dev.lightcone.internal.codecs.replay.StartDecoder;
import dev.lightcone.internal.codecs.replay.TickDecoder;
import dev.lightcone.internal.codecs.replay.VerdictDecoder;
import org.jspecify.annotations.Nullable;

/** The records of replay.xml. They have no message header, so their block lengths follow from the file's version. */
enum RecordType {
    START(StartDecoder.TEMPLATE_ID, BlockLength.since(1, 0)),
    TICK(TickDecoder.TEMPLATE_ID, BlockLength.since(1, 0)),
    VERDICT(VerdictDecoder.TEMPLATE_ID, BlockLength.since(1, 10)),
    HASH(HashDecoder.TEMPLATE_ID, BlockLength.since(1, 8)),
    RESTORE(RestoreDecoder.TEMPLATE_ID, BlockLength.since(1, 8)),
    END(EndDecoder.TEMPLATE_ID, BlockLength.since(1, 8)),
    SEAT(SeatDecoder.TEMPLATE_ID, BlockLength.since(2, 2)),
    OWNER(OwnerDecoder.TEMPLATE_ID, BlockLength.since(5, 9)),
    SIGNATURE(SignatureDecoder.TEMPLATE_ID, BlockLength.since(5, 0));

    private static final RecordType[] ALL = values();

    private final int templateId;

    @SuppressWarnings("ImmutableEnumChecker") // It is immutable, though it holds an array.
    private final BlockLength block;

    RecordType(int templateId, BlockLength block) {
        this.templateId = templateId;
        this.block = block;
    }

    /** Returns null if that version of the format has no such record. */
    static @Nullable RecordType of(int templateId, int version) {
        for (RecordType type : ALL) {
            if (type.templateId == templateId && type.block.existsIn(version)) {
                return type;
            }
        }
        return null;
    }

    int blockLength(int version) {
        return block.in(version);
    }
}
