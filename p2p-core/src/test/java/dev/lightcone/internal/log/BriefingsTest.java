package dev.lightcone.internal.log;

import static dev.lightcone.internal.fixture.Fixture.seats;
import static dev.lightcone.internal.fixture.Verdicts.removing;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.lightcone.internal.codecs.wire.BriefingDecoder;
import dev.lightcone.internal.codecs.wire.BriefingEncoder;
import dev.lightcone.internal.codecs.wire.Reason;
import dev.lightcone.internal.codecs.wire.SegmentDecoder;
import dev.lightcone.internal.fixture.Fixture;
import dev.lightcone.internal.fixture.FixturePeer;
import dev.lightcone.internal.wire.Hash;
import dev.lightcone.internal.wire.MalformedException;
import dev.lightcone.internal.wire.Message;
import dev.lightcone.internal.wire.Wire;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HexFormat;
import java.util.List;
import java.util.stream.IntStream;
import java.util.stream.LongStream;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class BriefingsTest {
    private static final long FROM = 3;
    private static final long PRESENT = seats(0, 1);

    private final Fixture fixture = new Fixture(3);
    private final FixturePeer sponsor = fixture.peer(0);
    private final FixturePeer other = fixture.peer(1);

    @BeforeEach
    void playEightTicksOfWhichSeatTwoHasFive() {
        sponsor.play(8);
        other.play(8);
        other.author.commit(0);
        fixture.peer(2).play(5);
        for (FixturePeer peer : List.of(sponsor, other)) {
            peer.copyLogs(0, 1, 2);
            peer.adopt(removing(fixture.first, peer.log(2).cut(Reason.LEFT, false)));
        }
    }

    @Test
    void aBriefingCarriesTheActionsSinceItsTick() {
        Logs briefed = read(briefing());

        for (int seat = 0; seat < 3; seat++) {
            for (long tick = FROM; tick < 10; tick++) {
                assertThat(actionOf(briefed, seat, tick)).isEqualTo(actionOf(sponsor.logs, seat, tick));
            }
        }
    }

    @Test
    void aBriefedLogGoesOnFromWhereItStood() {
        SeatLog log = read(briefing()).openLog(1);
        other.author.reveal();
        other.play(1);

        log.accept(other.segment(1, log.end()).read(new SegmentDecoder()));

        assertThat(log.revealed()).isEqualTo(10);
        assertThat(log.cheat()).isNull();
    }

    @Test
    void honestPeersComeToOneDigestWhereverTheirLogsStand() {
        Logs briefed = read(briefing());
        other.author.reveal();
        other.play(4);
        sponsor.play(2);
        other.copyLogs(0);
        other.logs.trim(FROM, FROM, FROM);

        assertThat(digest(briefed, briefed))
                .isNotNull()
                .isEqualTo(digest(sponsor.logs, briefed))
                .isEqualTo(digest(other.logs, briefed));
    }

    @Test
    void aPeerThatLacksEitherEndHasNoDigest() {
        sponsor.play(1);
        Logs briefed = read(briefing());
        sponsor.logs.trim(FROM + 1, FROM + 1, FROM + 1);

        assertThat(digest(other.logs, briefed)).isNull();
        assertThat(digest(sponsor.logs, briefed)).isNull();
    }

    @Test
    void noChangedByteOfTheLogsGetsPastBothTheReaderAndTheDigest() {
        Message honest = briefing();
        List<Object> truth = content(read(honest));
        int caughtByDigest = 0;
        for (int index = BriefingDecoder.BLOCK_LENGTH; index < honest.length(); index++) {
            Logs told;
            try {
                told = read(Fixture.damaged(honest, index));
            } catch (MalformedException e) {
                continue;
            }
            if (!content(told).equals(truth)) {
                assertThat(digest(told, told)).as("byte %d", index).isNotEqualTo(digest(other.logs, told));
                caughtByDigest++;
            }
        }

        assertThat(caughtByDigest).isGreaterThan(40);
    }

    @Test
    void aBriefingThatIsCutShortAnywhereIsMalformed() {
        Message whole = briefing();

        for (int length = 0; length < whole.length(); length++) {
            Message cut = new Message(whole.templateId(), whole.array(), length);
            assertThatThrownBy(() -> read(cut)).as("%d bytes", length).isInstanceOf(MalformedException.class);
        }
    }

    @ParameterizedTest
    @ValueSource(strings = {"09", "090000", "ffff00000000"})
    void actionsThatEndWithinALengthOrAnActionAreMalformed(String hex) {
        byte[] actions = HexFormat.of().parseHex(hex);
        BriefingEncoder out = Message.start(new BriefingEncoder()).tick(FROM);
        BriefingEncoder.SeatsEncoder seats = out.seatsCount(3);
        for (int seat = 0; seat < 3; seat++) {
            seats.next()
                    .putActions(actions, 0, actions.length)
                    .putParts(actions, 0, 0)
                    .putSeal(actions, 0, 0);
        }

        assertThatThrownBy(() -> read(Message.of(out)))
                .isInstanceOf(MalformedException.class)
                .hasMessageContaining("an action");
    }

    @Test
    void paddingAnAbsentSeatWithEmptyTicksWhichNoDigestShowsChangesNothing() {
        Logs honest = read(briefing());
        IntStream.range(0, 100).forEach(i -> sponsor.logs.timeline(2).append(new byte[0], 0, 0));

        assertThat(read(briefing()).timeline(2).next())
                .isEqualTo(honest.timeline(2).next());
    }

    private Message briefing() {
        BriefingEncoder out = Message.start(new BriefingEncoder()).tick(FROM);
        Briefings.write(sponsor.logs, PRESENT, FROM, out);
        return Message.of(out);
    }

    private Logs read(Message briefing) {
        return Briefings.read(briefing, sponsor.history.roster(), sponsor.logs);
    }

    private static Hash digest(Logs logs, Logs upTo) {
        return Briefings.digest(logs, PRESENT, FROM, new long[] {
            upTo.openLog(0).end(), upTo.openLog(1).end(), 0
        });
    }

    private static List<Object> content(Logs logs) {
        List<Object> content =
                new ArrayList<>(List.of(logs.openLog(0).bound(), logs.openLog(1).bound()));
        IntStream.range(0, 3)
                .forEach(seat ->
                        LongStream.range(FROM - 1, 10).forEach(tick -> content.add(actionOf(logs, seat, tick))));
        return content;
    }

    private static String actionOf(Logs logs, int seat, long tick) {
        if (!logs.isKnown(seat, tick)) {
            return "unknown";
        }
        return Arrays.toString(Wire.bytes(view -> logs.read(seat, tick, view)));
    }
}
