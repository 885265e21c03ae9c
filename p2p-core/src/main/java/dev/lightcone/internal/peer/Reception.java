package dev.lightcone.internal.peer;

import dev.lightcone.Game;
import dev.lightcone.internal.codecs.wire.AskBriefingDecoder;
import dev.lightcone.internal.codecs.wire.AskEvidenceDecoder;
import dev.lightcone.internal.codecs.wire.AskHashDecoder;
import dev.lightcone.internal.codecs.wire.AskStateDecoder;
import dev.lightcone.internal.codecs.wire.BriefingDecoder;
import dev.lightcone.internal.codecs.wire.EvidenceDecoder;
import dev.lightcone.internal.codecs.wire.LackDecoder;
import dev.lightcone.internal.codecs.wire.PauseDecoder;
import dev.lightcone.internal.codecs.wire.SegmentDecoder;
import dev.lightcone.internal.codecs.wire.StateDecoder;
import dev.lightcone.internal.codecs.wire.StateHashDecoder;
import dev.lightcone.internal.codecs.wire.StatusDecoder;
import dev.lightcone.internal.codecs.wire.WitnessDecoder;
import dev.lightcone.internal.log.Author;
import dev.lightcone.internal.log.Logs;
import dev.lightcone.internal.log.SeatLog;
import dev.lightcone.internal.recovery.Restore;
import dev.lightcone.internal.remote.Remote;
import dev.lightcone.internal.wire.Message;
import dev.lightcone.internal.wire.Seats;
import dev.lightcone.internal.world.World;

/** Hands what other peers send to the parts of the session that it is for. */
final class Reception<G extends Game> {
    private final Parts<G> parts;
    private boolean isStirred;

    Reception(Parts<G> parts) {
        this.parts = parts;
    }

    /** Returns whether anything out of the ordinary has come since {@link #settle()}. */
    boolean isStirred() {
        return isStirred;
    }

    void settle() {
        isStirred = false;
    }

    /** Returns false if a newer status has overtaken this one. */
    boolean onStatus(Remote from, StatusDecoder status) {
        boolean isNewest = from.onStatus(status);
        if (isNewest) {
            parts.sender.onStatus(from, status);
            if (parts.assembly.onStatus(from) || !parts.assembly.isOnTip(from)) {
                stir();
            }
        }
        return isNewest;
    }

    void onGoodbye(Remote from, boolean hasFinished) {
        if (!hasFinished || !parts.stage.isOver()) {
            parts.assembly.onGoodbye(from);
            stir();
        }
    }

    /** Returns false if the segment was forged. {@code tip} is the sender's, from the same packet. */
    boolean onSegment(Remote from, int tip, SegmentDecoder segment) {
        Logs logs = parts.stage.logs();
        int seat = segment.seat();
        SeatLog log = logs == null ? null : logs.log(seat, segment.stint());
        // Only a log's owner may open a gap in it. And a peer on another history may reveal without waiting for
        // seats that are present in this one.
        if (logs == null
                || log == null
                || from.seat() < 0
                || (seat == parts.assembly.seat() && parts.assembly.isActing())
                || !logs.hasRoom(log)
                || (seat != from.seat() && segment.position() > log.end())
                || (parts.assembly.history().numberOf(tip) < 0 && !isOnItsWayOut(log, from))) {
            segment.sbeSkip();
            return true;
        }
        boolean hadGap = log.hasGap();
        SeatLog.Fate fate = log.accept(segment);
        if (fate == SeatLog.Fate.TAKEN) {
            parts.player.onNews();
            if (seat != from.seat()) {
                parts.forwarder.onForwarded(seat, from);
            }
        } else if (fate == SeatLog.Fate.EARLY && !hadGap) {
            parts.sender.prompt(from);
        }
        if (log.cheat() != null || fate == SeatLog.Fate.REJECTED) {
            stir();
        }
        return fate != SeatLog.Fate.REJECTED;
    }

    private boolean isOnItsWayOut(SeatLog log, Remote from) {
        int seat = log.stint().seat();
        return log.limit() != Long.MAX_VALUE || (seat != from.seat() && Seats.has(parts.blame.suspects(), seat));
    }

    void onLack(Remote from, LackDecoder lack) {
        Logs logs = parts.stage.logs();
        if (logs != null) {
            parts.forwarder.onLack(from, lack, logs);
            stir();
        }
    }

    void onStateHash(Remote from, StateHashDecoder report) {
        World<G> world = parts.stage.world();
        Restore restore = parts.homecoming.restore();
        if (report.tip() != parts.assembly.history().tipTag()
                || !Seats.has(parts.assembly.present() & ~parts.assembly.retired(), from.seat())) {
            return;
        }
        if (world != null) {
            parts.audit.onStateHash(from.seat(), report, world);
        } else if (restore != null) {
            restore.onStateHash(from.seat(), report);
        }
    }

    void onMessage(Remote from, Message message) {
        stir();
        Logs logs = parts.stage.logs();
        World<G> world = parts.stage.world();
        Author author = parts.stage.author();
        Restore restore = parts.homecoming.restore();
        switch (message.templateId()) {
            case PauseDecoder.TEMPLATE_ID -> {
                if (from.seat() >= 0 && !parts.timing.isTurnBased()) {
                    parts.timing.pauses().onPause(message.read(new PauseDecoder()));
                }
            }
            case WitnessDecoder.TEMPLATE_ID -> {
                if (logs != null && from.seat() >= 0) {
                    parts.witnesses.onWitness(logs, message);
                }
            }
            case AskHashDecoder.TEMPLATE_ID ->
                parts.audit.onAskHash(from, message.read(new AskHashDecoder()).tick());
            case StateHashDecoder.TEMPLATE_ID -> onStateHash(from, message.read(new StateHashDecoder()));
            case AskEvidenceDecoder.TEMPLATE_ID ->
                parts.reporter.onAskEvidence(
                        from, message.read(new AskEvidenceDecoder()).tick(), world);
            case EvidenceDecoder.TEMPLATE_ID -> parts.reporter.onEvidence(from, message);
            case AskBriefingDecoder.TEMPLATE_ID -> {
                if (logs != null && world != null && author != null) {
                    author.sign();
                    parts.sponsor.onAskBriefing(from, message.read(new AskBriefingDecoder()), logs, world);
                }
            }
            case AskStateDecoder.TEMPLATE_ID ->
                parts.sponsor.onAskState(
                        from, message.read(new AskStateDecoder()).tick());
            case BriefingDecoder.TEMPLATE_ID -> {
                if (restore != null && logs == null) {
                    restore.onBriefing(from, message);
                    Logs briefed = restore.logs();
                    if (briefed != null) {
                        parts.enforcer.reset();
                        parts.stage.follow(briefed, restore.tick());
                    }
                }
            }
            case StateDecoder.TEMPLATE_ID -> {
                if (restore != null) {
                    restore.onState(from, message);
                }
            }
            default -> parts.council.onMessage(from, message);
        }
    }

    /** Brings the next upkeep forward. */
    void stir() {
        isStirred = true;
    }
}
