package com.example.coins;

import com.badlogic.gdx.ApplicationAdapter;
import com.badlogic.gdx.Gdx;
import dev.lightcone.Bot;
import dev.lightcone.Match;
import dev.lightcone.MatchListener;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** Where libGDX meets Lightcone: each frame gives input, polls and draws, all on the render thread. */
final class CoinsApp extends ApplicationAdapter {
    private final Supplier<Match<Coins>> opener;
    private final Bot<Coins> player;
    private final MatchListener listener;
    private Match<Coins> match;
    private @Nullable CoinsRenderer renderer;

    CoinsApp(Supplier<Match<Coins>> opener, Bot<Coins> player, MatchListener listener) {
        this.opener = opener;
        this.player = player;
        this.listener = listener;
    }

    @Override
    public void create() {
        match = opener.get();
        renderer = Gdx.gl == null ? null : new CoinsRenderer(); // the headless backend can't draw
    }

    @Override
    public void render() {
        if (match.isPlaying()) {
            player.play(match);
        }
        match.poll(listener);
        if (renderer != null) {
            renderer.draw(match);
        }
    }

    @Override
    public void dispose() {
        match.close();
        if (renderer != null) {
            renderer.dispose();
        }
    }
}
