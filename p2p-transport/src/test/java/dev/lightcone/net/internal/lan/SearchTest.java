package dev.lightcone.net.internal.lan;

import static java.util.concurrent.TimeUnit.SECONDS;
import static org.assertj.core.api.Assertions.assertThat;

import dev.lightcone.Listing;
import dev.lightcone.Rules;
import dev.lightcone.internal.PlainText;
import dev.lightcone.internal.link.PeerKey;
import dev.lightcone.internal.link.Poster;
import java.net.InetSocketAddress;
import java.util.Arrays;
import java.util.Collections;
import java.util.List;
import java.util.Objects;
import java.util.SplittableRandom;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;

/** Searches and their answers, with no socket. */
class SearchTest {
    private final Sightings sightings = new Sightings(42);
    private Advert advert = advert(1, Rules.realTime("tally/1", 30).withSeats(5).withPrediction(4), List.of("Ann", ""));
    private final Responder responder = new Responder(() -> List.of(new Subnet(at(1).getAddress(), 24)), () -> advert);

    @Test
    void anAnswerShowsTheRulesAndThePlayersAtTheAddressThatItCameFrom() {
        sightings.onAnswer(at(1), answer(2), 0);

        Listing match = sightings.matches().get(0);
        assertThat(match.address()).isEqualTo("192.0.2.1:7777");
        assertThat(match.rules()).hasToString(advert.poster().rules().toString());
        assertThat(match.rules().protection()).isEqualTo(advert.poster().rules().protection());
        assertThat(match.players()).containsExactly("Ann", "");
        assertThat(match.openSeats()).isEqualTo(3);
        assertThat(match.isPrivate()).isTrue();
        assertThat(match.isRunning()).isFalse();
    }

    @Test
    void theLargestMatchAnswersInNoMoreBytesThanTheSearchByCuttingNamesBetweenCharacters() {
        String name = "\ud83c\udfb2".repeat(32);
        advert = advert(1, Rules.realTime("g".repeat(64), 30).withSeats(64), Collections.nCopies(64, name));
        byte[] answer = answer(2);
        sightings.onAnswer(at(1), answer, 0);

        assertThat(answer.length).isLessThanOrEqualTo(sightings.search().length);
        assertThat(sightings.matches().get(0).players())
                .hasSize(64)
                .allMatch(cut -> !cut.isEmpty() && name.startsWith(cut));
    }

    @Test
    void onlyAWholeSearchFromOneOfThisMachinesNetworksIsAnswered() {
        byte[] search = sightings.search();

        assertThat(responder.answer(new InetSocketAddress("198.51.100.1", 7777), search, 0))
                .isNull();
        assertThat(responder.answer(at(2), Arrays.copyOf(search, 100), 0)).isNull();
        assertThat(responder.answer(at(2), new byte[search.length], 0)).isNull();
        assertThat(responder.answer(at(2), search, 0)).isNotNull();
    }

    @Test
    void oneBusySearcherLeavesAnswersForTheOthersAndAllTogetherAreBounded() {
        assertThat(IntStream.range(0, 100).mapToObj(i -> answer(2)).filter(Objects::nonNull))
                .hasSize(Responder.PER_SOURCE_PER_SECOND);
        assertThat(IntStream.range(3, 200).mapToObj(this::answer).filter(Objects::nonNull))
                .hasSize(Responder.PER_SECOND - Responder.PER_SOURCE_PER_SECOND);
    }

    @Test
    void aMatchIsListedOnceAndForAsLongAsAnyOfItsPeersAnswers() {
        sightings.onAnswer(at(1), advert.encode(42), 0);
        sightings.onAnswer(at(2), advert.encode(42), SECONDS.toNanos(1));
        sightings.onAnswer(at(3), new Advert(2, advert.poster(), false).encode(42), 0);
        sightings.onAnswer(at(4), new Advert(3, advert.poster(), false).encode(43), 0);
        assertThat(sightings.matches()).map(Listing::address).containsExactly("192.0.2.1:7777", "192.0.2.3:7777");

        sightings.expire(Sightings.KEPT_NS + 1);
        assertThat(sightings.matches()).map(Listing::address).containsExactly("192.0.2.2:7777");
    }

    @Test
    void oneMachineCannotFillTheList() {
        for (int port = 1; port < 1000; port++) {
            InetSocketAddress from = new InetSocketAddress(at(9).getAddress(), port);
            sightings.onAnswer(from, new Advert(port, advert.poster(), false).encode(42), 0);
        }
        sightings.onAnswer(at(1), new Advert(-1, advert.poster(), false).encode(42), 0);

        assertThat(sightings.matches()).hasSize(Sightings.MAX_PEERS_PER_ADDRESS + 1);
    }

    @Test
    void aDamagedAnswerIsDroppedOrStaysPlainText() {
        SplittableRandom random = new SplittableRandom(1);
        byte[] sound = advert.encode(42);
        int read = 0;
        for (int i = 0; i < 5000; i++) {
            byte[] bytes = Arrays.copyOf(sound, i % 2 == 0 ? sound.length : 1 + random.nextInt(sound.length + 4));
            bytes[random.nextInt(bytes.length)] = (byte) random.nextInt();
            Sighting sighting = Advert.decode(bytes, 42, at(1));
            if (sighting != null) {
                String shown = sighting.rules().gameId() + sighting.players();
                assertThat(shown).isEqualTo(PlainText.of(shown));
                read++;
            }
        }
        assertThat(read).isBetween(1, 4999);
    }

    private byte[] answer(int machine) {
        return responder.answer(at(machine), sightings.search(), 0);
    }

    private static Advert advert(int party, Rules rules, List<String> players) {
        PeerKey host = new PeerKey(new byte[PeerKey.LENGTH]);
        return new Advert(party, new Poster(host, true, rules, players, rules.seats() - players.size(), false), true);
    }

    private static InetSocketAddress at(int machine) {
        return new InetSocketAddress("192.0.2." + machine, 7777);
    }
}
