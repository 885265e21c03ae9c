package com.example.coins;

import com.badlogic.gdx.Gdx;
import com.badlogic.gdx.graphics.Color;
import com.badlogic.gdx.graphics.g2d.BitmapFont;
import com.badlogic.gdx.graphics.g2d.SpriteBatch;
import com.badlogic.gdx.graphics.glutils.ShapeRenderer;
import com.badlogic.gdx.utils.Align;
import com.badlogic.gdx.utils.Disposable;
import com.badlogic.gdx.utils.ScreenUtils;
import com.badlogic.gdx.utils.viewport.FitViewport;
import com.badlogic.gdx.utils.viewport.Viewport;
import dev.lightcone.Match;
import dev.lightcone.Outcome;

/** Draws a match. Floats are fine here, since nothing flows back into the game. */
final class CoinsRenderer implements Disposable {
    private final Viewport viewport = new FitViewport(Coins.WIDTH, Coins.HEIGHT);
    private final ShapeRenderer shapes = new ShapeRenderer();
    private final SpriteBatch batch = new SpriteBatch();
    private final BitmapFont font = new BitmapFont();
    private final double[] pose = new double[2];

    void draw(Match<Coins> match) {
        ScreenUtils.clear(0.06f, 0.08f, 0.13f, 1);
        viewport.update(Gdx.graphics.getWidth(), Gdx.graphics.getHeight(), true);
        if (match.isPlaying()) {
            drawField(match);
        }
        batch.setProjectionMatrix(viewport.getCamera().combined);
        batch.begin();
        font.draw(batch, caption(match), 20, Coins.HEIGHT - 16, Coins.WIDTH - 40, Align.center, true);
        batch.end();
    }

    private void drawField(Match<Coins> match) {
        Coins game = match.predicted();
        shapes.setProjectionMatrix(viewport.getCamera().combined);
        shapes.begin(ShapeRenderer.ShapeType.Filled);
        shapes.setColor(Color.GOLD);
        shapes.circle(game.coinX, game.coinY, Coins.RADIUS / 2f, 24);
        for (int seat = 0; seat < game.players.length; seat++) {
            match.pose(seat, pose);
            shapes.setColor(seat == match.viewpoint() ? Color.SKY : Color.SALMON);
            shapes.circle((float) pose[0], (float) pose[1], Coins.RADIUS, 32);
        }
        shapes.end();
    }

    private static String caption(Match<Coins> match) {
        if (match.isPlaying()) {
            long ticksLeft = match.setup().rules().length().orElseThrow() - match.predictedTick();
            return score(match) + "      " + ticksLeft / Coins.RULES.tickRate() + " s      arrow keys run";
        }
        return match.outcome()
                .map(end -> end.kind() == Outcome.Kind.FINISHED ? "Time is up. " + score(match) : end.message())
                .orElse("Waiting for the other player");
    }

    /** From the confirmed game, so that a point is never taken back. */
    private static String score(Match<Coins> match) {
        Coins.Player[] players = match.game().players;
        return "You " + players[match.viewpoint()].coins + " : " + players[1 - match.viewpoint()].coins;
    }

    @Override
    public void dispose() {
        shapes.dispose();
        batch.dispose();
        font.dispose();
    }
}
