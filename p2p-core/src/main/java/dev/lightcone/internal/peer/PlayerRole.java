package dev.lightcone.internal.peer;

import dev.lightcone.Outcome;
import dev.lightcone.internal.Environment;
import dev.lightcone.internal.codecs.wire.AttendanceDecoder;
import dev.lightcone.internal.codecs.wire.EnteredDecoder;
import dev.lightcone.internal.codecs.wire.Flag;
import dev.lightcone.internal.codecs.wire.GoodbyeDecoder;
import dev.lightcone.internal.codecs.wire.HelloDecoder;
import dev.lightcone.internal.codecs.wire.LobbyPhase;
import dev.lightcone.internal.codecs.wire.OutlookDecoder;
import dev.lightcone.internal.codecs.wire.SignedSheetDecoder;
import dev.lightcone.internal.event.Ending;
import dev.lightcone.internal.feed.Audience;
import dev.lightcone.internal.feed.SignedSheet;
import dev.lightcone.internal.feed.Whereabouts;
import dev.lightcone.internal.link.PeerKey;
import dev.lightcone.internal.link.Signer;
import dev.lightcone.internal.link.Transport;
import dev.lightcone.internal.lobby.Door;
import dev.lightcone.internal.lobby.GuestLobby;
import dev.lightcone.internal.lobby.HostLobby;
import dev.lightcone.internal.lobby.Lobbies;
import dev.lightcone.internal.lobby.Sheet;
import dev.lightcone.internal.lobby.SheetCodec;
import dev.lightcone.internal.remote.Remote;
import dev.lightcone.internal.remote.Remotes;
import dev.lightcone.internal.time.Time;
import dev.lightcone.internal.time.Timings;
import dev.lightcone.internal.wire.Message;
import dev.lightcone.internal.wire.Wire;
import java.time.Duration;
import java.util.Arrays;
import java.util.List;
import java.util.Objects;
import org.agrona.DirectBuffer;
import org.jspecify.annotations.Nullable;

/**
 * A player takes spectators. In a mesh it is their feed's origin, and counts heads with the other players. With a referee it
 * passes the referee's word on, shows the referee its lobby if it is the host, and notices when the referee has gone.
 */
final class PlayerRole implements Role {
    /** A game that has ended has its result, and waits for the referee only to have that confirmed. */
    private static final long CONFIRMATION_NS = Timings.LINGER_NS;

    /** A joiner may be told that it is outside in answer to its former process, and has this long to enter again. */
    private static final long ENTERING_NS = 3 * Time.SECOND;

    private final Transport transport;
    private final Signer signer;
    private final Time time;
    private final Remotes remotes;
    private final Lobbies lobbies;
    private final long patienceNs;
    private final Audience audience;
    private @Nullable Session<?> session;
    private @Nullable Remote referee;
    private @Nullable Sheet signedFor;
    private @Nullable SignedSheet signed;
    private @Nullable SignedSheet fromReferee;
    private @Nullable Sheet shownToReferee;
    private @Nullable String loss;
    private long noticedNs = Time.NEVER;
    private boolean isOutside;
    private long insideNs;
    private long enteredNs = Time.NEVER;
    private boolean hadSpectators;

    PlayerRole(Environment environment, Time time, Remotes remotes, Door door, Lobbies lobbies, Duration patience) {
        transport = environment.transport();
        signer = environment.signer();
        this.time = time;
        this.remotes = remotes;
        this.lobbies = lobbies;
        patienceNs = patience.toNanos();
        audience = new Audience(transport, remotes, time, door, Audience.MOST_FED_BY_A_PEER, this::passedOn);
    }

    /** Returns the link to the referee, if that is what the room has turned out to have. */
    @Nullable
    Remote refereeLink() {
        if (referee == null && transport.referee() != Transport.NO_LINK) {
            referee = remotes.onLink(transport.referee());
        }
        return referee;
    }

    @Override
    public Audience audience() {
        return audience;
    }

    @Override
    public @Nullable PeerKey referee() {
        return referee == null ? null : referee.key();
    }

    @Override
    public @Nullable Ending poll(@Nullable Session<?> current) {
        session = current;
        Remote server = current instanceof MeshSession ? null : refereeLink();
        if (time.since(noticedNs) >= Timings.NOTICE_INTERVAL_NS) {
            noticedNs = time.nowNs();
            countHeads(server);
        }
        return server == null ? null : tendReferee(server);
    }

    /** Only a referee that has the drawn sheet waits for players who load. */
    @Override
    public boolean mayLoad(Sheet drawn) {
        return referee == null
                || !(lobbies.current() instanceof HostLobby)
                || (drawn.equals(shownToReferee) && referee.channel().isIdle());
    }

    @Override
    public boolean onPacket(Remote from, int templateId, DirectBuffer packet) {
        if (audience.onPacket(from, templateId, packet)) {
            return true;
        }
        if (templateId == AttendanceDecoder.TEMPLATE_ID && from.seat() >= 0 && referee == null) {
            audience.headcount()
                    .onOtherTree(
                            from.key(),
                            Wire.frame(packet, new AttendanceDecoder()).spectators());
        }
        if (from != refereeLink()) {
            return false;
        }
        switch (templateId) {
            case OutlookDecoder.TEMPLATE_ID -> audience.onOutlook(Wire.frame(packet, new OutlookDecoder()));
            case EnteredDecoder.TEMPLATE_ID -> {
                EnteredDecoder entered = Wire.frame(packet, new EnteredDecoder());
                shownToReferee = entered.lacksSheet() == Flag.YES ? null : shownToReferee;
                isOutside = entered.isInside() != Flag.YES;
                insideNs = isOutside ? insideNs : time.nowNs();
                enteredNs = isOutside || enteredNs != Time.NEVER ? enteredNs : time.nowNs();
            }
            case GoodbyeDecoder.TEMPLATE_ID -> loss = "the referee at " + transport.contactName() + " has shut down";
            default -> {
                return false;
            }
        }
        return true;
    }

    @Override
    public boolean onMessage(Remote from, Message message) {
        boolean isSheet = message.templateId() == SignedSheetDecoder.TEMPLATE_ID && from == refereeLink();
        if (isSheet) {
            fromReferee = SignedSheet.read(message, signer);
        }
        return isSheet;
    }

    /** Until a mesh runs, its players can't count heads together, so only the host takes spectators. */
    @Override
    public void onSpectator(Remote from, HelloDecoder hello) {
        if (refereeLink() == null && !isUnderWay() && lobbies.current() instanceof GuestLobby guest) {
            guest.members().stream().filter(host -> guest.hasPlace()).forEach(host -> audience.refer(from, host));
        } else {
            audience.onHello(from, hello);
        }
    }

    @Override
    public boolean keeps(Remote remote) {
        return remote == referee || audience.feeds(remote);
    }

    private boolean isUnderWay() {
        return session != null && session.isUnderWay();
    }

    private @Nullable SignedSheet passedOn() {
        Sheet sheet = session != null ? session.sheet() : lobbies.current().sheet();
        if (sheet == null || (referee != null && sheet.rules().spectators() > 0)) {
            return fromReferee;
        }
        List<PeerKey> owners = session == null
                ? List.of()
                : Arrays.stream(session.roster().owners())
                        .filter(Objects::nonNull)
                        .toList();
        if (signed == null
                || !signed.owners().equals(owners)
                || !sheet.equals(signedFor)
                || (isUnderWay() && signed.sheet().phase() != LobbyPhase.RUNNING)) {
            signedFor = sheet;
            signed = SignedSheet.sign(isUnderWay() ? sheet.in(LobbyPhase.RUNNING) : sheet, signer, false, owners);
        }
        return signed;
    }

    private void countHeads(@Nullable Remote server) {
        if (audience.size() == 0 && !hadSpectators) {
            return;
        }
        hadSpectators = audience.size() > 0;
        List<Remote> others = server != null
                ? List.of(server)
                : Arrays.stream(remotes.all())
                        .filter(it -> it.seat() >= 0 && !it.isSilent())
                        .toList();
        others.forEach(it -> remotes.send(it, audience.attendance()));
        if (server == null) {
            audience.setSources(
                    others.stream().map(it -> Whereabouts.of(it, transport)).toList());
        }
    }

    private @Nullable Ending tendReferee(Remote server) {
        Sheet sheet = lobbies.current().sheet();
        if (lobbies.current() instanceof HostLobby
                && sheet != null
                && !sheet.equals(shownToReferee)
                && !isUnderWay()
                && server.channel().isIdle()) {
            shownToReferee = sheet;
            server.channel().send(SheetCodec.write(sheet));
        }
        boolean isOver = session != null && session.local().isOver();
        boolean isEntering = session == null
                || (session.sheet().phase() == LobbyPhase.RUNNING && time.since(enteredNs) < ENTERING_NS);
        if (isOutside && (!isEntering || time.since(insideNs) > patienceNs)) {
            loss = "the referee at " + transport.contactName()
                    + (sheet == null
                            ? " has no such room; check its name, and that its host has opened it"
                            : " no longer has the match");
        }
        String cause = loss;
        if (cause == null && server.quietNs() > (isOver ? Math.min(patienceNs, CONFIRMATION_NS) : patienceNs)) {
            cause = "the referee at " + transport.contactName() + " hasn't answered for "
                    + server.quietNs() / Time.SECOND + " s";
        }
        if (cause == null || !(session instanceof RefereedSession<?> refereed && isUnderWay())) {
            return cause == null ? null : Ending.of(Outcome.Kind.UNREACHABLE, cause, 0);
        }
        return refereed.hasAll() ? null : refereed.onLost(cause + "; join again, or go on from a save");
    }
}
