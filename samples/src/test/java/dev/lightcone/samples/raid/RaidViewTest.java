package dev.lightcone.samples.raid;

import static org.assertj.core.api.Assertions.assertThat;

import dev.lightcone.MatchEvent;
import dev.lightcone.MatchListener;
import dev.lightcone.Options;
import dev.lightcone.Profile;
import dev.lightcone.samples.BotStyle;
import dev.lightcone.samples.arena.ArenaMap;
import dev.lightcone.samples.window.Hands;
import dev.lightcone.samples.window.Theme;
import dev.lightcone.samples.window.View;
import java.awt.Color;
import java.awt.Point;
import java.awt.Rectangle;
import java.awt.event.KeyEvent;
import java.awt.event.MouseEvent;
import java.awt.image.BufferedImage;
import java.time.Duration;
import java.util.stream.IntStream;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class RaidViewTest {
    private final Party party = new Party();
    private final RaidView view = new RaidView();
    private final Hands hands = new Hands();
    private final BufferedImage frame = new BufferedImage(View.WIDTH, View.HEIGHT, BufferedImage.TYPE_INT_RGB);

    @AfterEach
    void close() {
        party.close();
    }

    @Test
    void theMouseAndTheKeysSelectSquadsAndSendThem() {
        party.start(Raid.RULES, 1, Options.defaults(), raid -> {}).run(5);
        paint();
        Point onTheMinimap = new Point(Minimap.BOUNDS.x + 22, Minimap.BOUNDS.y + 88);
        Place camp = RaidMap.camp(0, 0);

        view.control(party.host(), hands.drag(MouseEvent.BUTTON1, new Point(300, 100), new Point(700, 500)));
        view.control(party.host(), hands.click(MouseEvent.BUTTON3, new Point(View.WIDTH / 2 - 200, View.HEIGHT / 2)));
        view.control(party.host(), hands.press(KeyEvent.VK_3));
        view.control(party.host(), hands.click(MouseEvent.BUTTON3, onTheMinimap));
        party.run(5);

        assertThat(Squad.of(party.raid(), 0))
                .extracting(Squad::goal)
                .containsExactly(new Place(camp.x() - 2_000, camp.y()), RaidMap.camp(0, 1), new Place(-27_000, 0));
    }

    @ParameterizedTest
    @ValueSource(booleans = {false, true})
    void theMinimapRingsAFarSquadWhoseSeatIsInLockstep(boolean heroesMeet) {
        party.start(Raid.RULES, 2, Options.defaults(), raid -> {
            raid.seat(1).x = heroesMeet ? raid.seat(0).x - 3_000 : raid.seat(1).x;
        });
        view.adjust(hands.press(KeyEvent.VK_C));
        party.run(30);
        paint();

        Rectangle topOfTheMap = new Rectangle(Minimap.BOUNDS.x, Minimap.BOUNDS.y, Minimap.BOUNDS.width, 40);
        assertThat(shows(Theme.CAUTION, topOfTheMap)).isEqualTo(heroesMeet);
    }

    @Test
    void aFightIsPaintedUpToTheWinnersBannerAndSoIsAReplaysFrame() {
        Options options = Options.defaults().withProfile(ArenaMap.startingInTheMiddle(Profile.named("")));
        party.start(Raid.RULES, 2, options, raid -> raid.gold[1] = Raid.GOLD_TO_WIN - 6);
        party.peers.forEach(peer -> peer.setBot(new RaidBot(BotStyle.TOGETHER)));
        party.peers.get(0).setListener(new MatchListener() {
            @Override
            public void onEvent(MatchEvent event) {}

            @Override
            public void onPredictedEffect(long tick, Object effect) {
                view.onPredictedEffect(tick, effect);
            }
        });
        Rectangle banner = new Rectangle(300, 90, 400, 30);
        for (int frames = 0; frames < 60 && party.host().isOpen(); frames++) {
            party.network.run(Duration.ofMillis(250));
            paint();
            assertThat(shows(Theme.seat(1), banner)).isEqualTo(!party.host().isOpen());
        }
        assertThat(party.raid().winner()).isEqualTo(1);

        view.drawReplay(
                frame.createGraphics(),
                party.host().setup(),
                party.raid(),
                party.host().tick(),
                hands.idle());
        assertThat(shows(Theme.seat(1), banner)).isTrue();
    }

    private void paint() {
        view.draw(frame.createGraphics(), party.host());
    }

    private boolean shows(Color color, Rectangle area) {
        return IntStream.of(frame.getRGB(area.x, area.y, area.width, area.height, null, 0, area.width))
                .anyMatch(pixel -> pixel == color.getRGB());
    }
}
