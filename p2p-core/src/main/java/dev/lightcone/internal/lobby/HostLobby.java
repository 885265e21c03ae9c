package dev.lightcone.internal.lobby;

import dev.lightcone.Options;
import dev.lightcone.Profile;
import dev.lightcone.Rules;
import dev.lightcone.Setup;
import dev.lightcone.internal.Check;
import dev.lightcone.internal.Environment;
import dev.lightcone.internal.Limits;
import dev.lightcone.internal.codecs.wire.Flag;
import dev.lightcone.internal.codecs.wire.HelloDecoder;
import dev.lightcone.internal.codecs.wire.LobbyPhase;
import dev.lightcone.internal.codecs.wire.LobbyReplyDecoder;
import dev.lightcone.internal.event.Ending;
import dev.lightcone.internal.event.Events;
import dev.lightcone.internal.link.PeerKey;
import dev.lightcone.internal.remote.Remote;
import dev.lightcone.internal.remote.Remotes;
import dev.lightcone.internal.setup.SetupCodec;
import dev.lightcone.internal.time.Time;
import dev.lightcone.internal.time.Timings;
import dev.lightcone.internal.wire.Hash;
import dev.lightcone.internal.wire.MalformedException;
import dev.lightcone.internal.wire.Message;
import dev.lightcone.internal.wire.Wire;
import java.nio.ByteBuffer;
import java.util.ArrayList;
import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.random.RandomGenerator;
import org.jspecify.annotations.Nullable;

/** The host's side of the lobby: lets players in, and leads them through the draw of the seed to the start. */
public final class HostLobby extends Gathering {
    private static final String OVERDUE = "the host stopped waiting for this peer; poll more often, and join again";
    private static final String SPENT = "this identity called off " + CallOffs.ALLOWANCE
            + " draws of the match's seed, by leaving, restarting, stalling or changing its mind; join another match";
    private static final String NO_ROOM = CallOffs.MOST_KEYS
            + " players have called off draws of the match's seed, so it takes no others; ask the host to open another";

    private final Rules rules;
    private final RandomGenerator entropy;
    private final Member host;
    private final Map<Remote, Member> guests = new LinkedHashMap<>();
    private final CallOffs callOffs = new CallOffs();
    private PeerKey calledOffBy = Sheet.NOBODY;
    private int playersWanted;
    private byte[] settings;
    private LobbyPhase phase = LobbyPhase.OPEN;
    private int draw;
    private long phaseStartedNs;
    private long helloNs = Time.NEVER;
    private boolean isChanged = true;

    private static final class Member {
        final PeerKey key;

        @Nullable
        Profile profile;

        boolean isReady;
        LobbyPhase done = LobbyPhase.OPEN;
        Hash commitment = Hash.ZERO;
        Hash share = Hash.ZERO;
        boolean needsSheet;

        Member(PeerKey key) {
            this.key = key;
        }
    }

    public HostLobby(Remotes remotes, Time time, Environment environment, Events events, Rules rules, Options options) {
        super(remotes, time, environment.signer().key(), events);
        this.rules = rules;
        entropy = environment.entropy();
        playersWanted = Check.range("players", options.players().orElse(rules.seats()), 1, rules.seats());
        settings = Check.copy("the settings", options.settings(), Limits.SETTINGS_BYTES);
        host = new Member(ownKey);
        host.profile = options.profile();
        host.isReady = options.isReady();
        publishChanges();
    }

    @Override
    public @Nullable Ending poll(boolean isLoaded) {
        if (phase == LobbyPhase.LOAD && isLoaded) {
            host.done = phase;
        }
        dropUnresponsive();
        advance();
        publishChanges();

        boolean greets = time.since(helloNs) > 2 * Timings.HELLO_INTERVAL_NS;
        helloNs = greets ? time.nowNs() : helloNs;
        guests.forEach((remote, guest) -> {
            if (guest.needsSheet && remote.channel().isIdle()) {
                guest.needsSheet = false;
                remote.channel().send(Objects.requireNonNull(sheet()).write());
            }
            if (greets) {
                remotes.send(remote, Door.hello(false, List.of(rules.gameId())));
            }
        });
        return null;
    }

    @Override
    public boolean isTimeToStart() {
        return phase == LobbyPhase.LOAD && isPhaseDone();
    }

    @Override
    public Profile ownProfile() {
        return Objects.requireNonNull(host.profile);
    }

    @Override
    public List<Remote> members() {
        return List.copyOf(guests.keySet());
    }

    @Override
    public int speaker(Remote from, int claimedSeat) {
        return Objects.requireNonNull(sheet()).keys().indexOf(from.key());
    }

    @Override
    public void onHello(Remote from, HelloDecoder hello) {
        String gameIds = Wire.text(hello::wrapGameIds);
        if (callOffs.isSpent(from.key())) {
            Door.refuse(remotes, from, SPENT); // Also if it still thinks that it is listed: a refusal may be lost.
            return;
        }
        if (hello.wantsLobby() != Flag.YES || !Door.admits(remotes, from, hello.wireVersion(), gameIds, rules)) {
            return;
        }
        if (from.key().equals(ownKey)) {
            Door.refuse(remotes, from, "this identity is the host's; give each player an identity of their own");
        } else if (!guests.containsKey(from) && guests.size() + 1 == rules.seats()) {
            Door.refuse(remotes, from, Door.full(rules.seats()));
        } else if (!guests.containsKey(from) && !callOffs.hasRoomFor(from.key())) {
            Door.refuse(remotes, from, NO_ROOM);
        } else if (guests.containsKey(from) || phase == LobbyPhase.OPEN) {
            guests.computeIfAbsent(from, remote -> new Member(remote.key())).needsSheet |=
                    from.channel().isIdle();
        }
    }

    @Override
    public void onRefusal(Remote from, String reason) {
        // Only a host refuses.
    }

    @Override
    public void onGoodbye(Remote from, boolean hasFinished) {
        if (guests.remove(from) != null) {
            reopen(from);
        }
    }

    @Override
    public void onMessage(Remote from, Message message) {
        Member guest = guests.get(from);
        if (guest == null || message.templateId() != LobbyReplyDecoder.TEMPLATE_ID) {
            return;
        }
        LobbyReplyDecoder reply = message.read(new LobbyReplyDecoder());
        Hash share = Hash.read(reply::wrapShare);
        if (reply.phase() == LobbyPhase.OPEN) {
            Profile profile = message.decode(reply, in -> SetupCodec.decodeProfile(Wire.bytes(in::wrapProfile)));
            boolean isReady = reply.ready() == Flag.YES;
            if (reply.draw() == draw || !Objects.equals(profile, guest.profile) || isReady != guest.isReady) {
                guest.profile = profile;
                guest.isReady = isReady;
                reopen(from);
            }
        } else if (reply.draw() == draw && reply.phase() == phase && guest.done != phase) {
            if (phase == LobbyPhase.COMMIT) {
                guest.commitment = share;
            } else if (phase == LobbyPhase.REVEAL) {
                MalformedException.unless(Sheet.commitment(guest.key, share).equals(guest.commitment), "a share");
                guest.share = share;
            }
            guest.done = phase;
        }
    }

    @Override
    public void setProfile(Profile profile) {
        change(() -> host.profile = profile);
    }

    @Override
    public void setReady(boolean ready) {
        change(() -> host.isReady = ready);
    }

    @Override
    public void setSettings(ByteBuffer bytes) {
        byte[] copy = Check.copy("the settings", bytes, Limits.SETTINGS_BYTES);
        change(() -> settings = copy);
    }

    @Override
    public void start() {
        playersWanted = 1;
    }

    private void change(Runnable change) {
        if (phase == LobbyPhase.OPEN) {
            change.run();
            isChanged = true;
        }
    }

    private void dropUnresponsive() {
        boolean isLoading = phase == LobbyPhase.LOAD;
        long patienceNs = isLoading ? Timings.LOAD_PATIENCE_NS : Timings.DRAW_PATIENCE_NS;
        for (Remote remote : members()) {
            Member guest = Objects.requireNonNull(guests.get(remote));
            boolean isOverdue =
                    phase != LobbyPhase.OPEN && guest.done != phase && time.since(phaseStartedNs) > patienceNs;
            if (isOverdue || remote.quietNs() > (isLoading ? Timings.LOAD_PATIENCE_NS : Timings.LOBBY_QUIET_NS)) {
                onGoodbye(remote, false);
                Door.refuse(remotes, remote, callOffs.isSpent(remote.key()) ? SPENT : OVERDUE);
            }
        }
    }

    /** Goes back to the open lobby for a guest's act, which counts against the guest once shares have been revealed. */
    private void reopen(Remote guest) {
        if (phase == LobbyPhase.REVEAL || phase == LobbyPhase.LOAD) {
            calledOffBy = guest.key();
            callOffs.add(calledOffBy);
            if (callOffs.isSpent(calledOffBy) && guests.remove(guest) != null) {
                Door.refuse(remotes, guest, SPENT);
            }
        }
        enter(LobbyPhase.OPEN);
    }

    private void advance() {
        List<Member> listed = listed();
        if (phase == LobbyPhase.OPEN) {
            if (listed.size() >= playersWanted && listed.stream().allMatch(member -> member.isReady)) {
                // Those who haven't answered yet ask again, and join late if a seat is left.
                guests.values().removeIf(guest -> guest.profile == null);
                draw++;
                listed.forEach(member -> member.done = LobbyPhase.OPEN);
                host.share = Sheet.newShare(entropy);
                host.commitment = Sheet.commitment(ownKey, host.share);
                enter(LobbyPhase.COMMIT);
            }
        } else if (phase != LobbyPhase.LOAD && isPhaseDone()) {
            enter(phase == LobbyPhase.COMMIT ? LobbyPhase.REVEAL : LobbyPhase.LOAD);
        }
    }

    private void enter(LobbyPhase next) {
        phase = next;
        phaseStartedNs = time.nowNs();
        host.done = next == LobbyPhase.LOAD ? LobbyPhase.REVEAL : next;
        isChanged = true;
    }

    private boolean isPhaseDone() {
        return listed().stream().allMatch(member -> member.done == phase);
    }

    private List<Member> listed() {
        List<Member> listed = new ArrayList<>(List.of(host));
        guests.values().stream().filter(guest -> guest.profile != null).forEach(listed::add);
        return listed;
    }

    private void publishChanges() {
        if (!isChanged) {
            return;
        }
        isChanged = false;
        List<Sheet.Player> players = new ArrayList<>();
        List<Profile> profiles = new ArrayList<>(Collections.nCopies(rules.seats(), Profile.named("")));
        for (Member member : listed()) {
            Hash share =
                    switch (phase) {
                        case REVEAL -> member.commitment;
                        case LOAD -> member.share;
                        default -> Hash.ZERO;
                    };
            profiles.set(players.size(), Objects.requireNonNull(member.profile));
            players.add(new Sheet.Player(member.key, member.isReady, share));
        }
        Setup terms = Setup.of(rules, 0).withSettings(ByteBuffer.wrap(settings)).withProfiles(profiles);
        publish(new Sheet(draw, phase, calledOffBy, players, terms));
        guests.values().forEach(guest -> guest.needsSheet = true);
    }
}
