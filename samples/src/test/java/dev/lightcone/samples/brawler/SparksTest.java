package dev.lightcone.samples.brawler;

import static org.assertj.core.api.Assertions.assertThat;

import dev.lightcone.samples.window.View;
import java.awt.Graphics2D;
import java.awt.image.BufferedImage;
import java.util.List;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;

class SparksTest {
    private static final Brawler.Hit HIT = new Brawler.Hit(1, Move.KICK, false);

    private final Sparks sparks = new Sparks();

    @Test
    void aSparkShowsUntilItsOwnHitIsCancelled() {
        sparks.add(100, HIT);
        assertThat(showsAt(100)).isTrue();

        sparks.cancel(99, HIT);
        sparks.cancel(100, new Brawler.Hit(1, Move.KICK, true));
        assertThat(showsAt(101)).isTrue();

        sparks.cancel(100, HIT);
        assertThat(showsAt(102)).isFalse();
    }

    @Test
    void aHitThatIsHeardOfLateStillGetsItsWholeSpark() {
        sparks.add(100, HIT);

        assertThat(showsAt(120)).isTrue();
        assertThat(showsAt(130)).isTrue();
        assertThat(showsAt(140)).isFalse();
    }

    private boolean showsAt(double moment) {
        Brawler game = new Bout().game;
        List<Figure> figures = IntStream.range(0, Brawler.SEATS)
                .mapToObj(seat -> new Figure(seat, "", game.fighters[seat], 1000 * seat, 0, Postures.of(game, seat, 0)))
                .toList();
        BufferedImage frame = new BufferedImage(View.WIDTH / 8, View.HEIGHT / 8, BufferedImage.TYPE_INT_ARGB);
        Graphics2D g = frame.createGraphics();
        g.scale(0.125, 0.125);
        sparks.draw(g, figures, moment);
        g.dispose();
        return IntStream.of(frame.getRGB(0, 0, frame.getWidth(), frame.getHeight(), null, 0, frame.getWidth()))
                .anyMatch(pixel -> pixel != 0);
    }
}
