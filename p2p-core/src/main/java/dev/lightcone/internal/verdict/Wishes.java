package dev.lightcone.internal.verdict;

import dev.lightcone.internal.codecs.wire.AskStintDecoder;
import dev.lightcone.internal.codecs.wire.FencesDecoder;
import dev.lightcone.internal.remote.Members;
import dev.lightcone.internal.roster.History;
import dev.lightcone.internal.roster.Judgement;
import dev.lightcone.internal.roster.Verdict;
import dev.lightcone.internal.vote.Opinion;
import dev.lightcone.internal.wire.Message;
import dev.lightcone.internal.wire.Seats;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** What this peer asks of the next verdict, and what it would approve: removals first, then releases, admissions and seats. */
public final class Wishes implements Opinion<Verdict> {
    private final History history;
    private final Members members;
    private final Floors floors;
    private final Removals removals;
    private final Admissions admissions;
    private final Applicants applicants;
    private final Motions motions;
    private final Secession secession;
    private boolean wantsAnyVerdict;

    public Wishes(
            History history,
            Members members,
            Floors floors,
            Removals removals,
            Admissions admissions,
            Applicants applicants,
            Motions motions,
            Secession secession) {
        this.motions = motions;
        this.history = history;
        this.members = members;
        this.floors = floors;
        this.removals = removals;
        this.admissions = admissions;
        this.applicants = applicants;
        this.secession = secession;
    }

    @Override
    public boolean wantsDecision() {
        return needsDecision() || !motions.wish().isEmpty();
    }

    /** A release is no ground to secede: an honest voter that came after its motions can't approve it. */
    boolean needsDecision() {
        return wantsAnyVerdict
                || floors.seats() != 0
                || admissions.isFencing()
                || !applicants.wish().isEmpty();
    }

    @Override
    public @Nullable Verdict wish() {
        boolean removes = removals.wanted() != 0;
        if (!removes && !motions.wish().isEmpty()) {
            return Verdict.releasing(history.roster(), motions.wish());
        }
        List<Verdict.Removal> out = removes ? removals.wish() : List.of();
        List<Verdict.Admission> in = removes ? List.of() : admissions.wish();
        return out == null || in == null
                ? null
                : Verdict.proposal(history.roster(), out, in, removes || !in.isEmpty() ? List.of() : applicants.wish());
    }

    @Override
    public Ruling judge(Verdict verdict, boolean haveAllLed) {
        if (Seats.has(verdict.removed(), members.seat()) || (secession.isDue() && verdict.removed() == 0)) {
            return Ruling.WRONG; // Or a liar could put a secession off by one idle verdict after another.
        }
        if (Seats.count(members.present()) == 2
                && admissions.isAnyComplete()
                && verdict.releases().isEmpty()
                && verdict.admissions().isEmpty()) {
            return Ruling.WRONG; // One of two could keep a joiner out in the same way.
        }
        boolean wantsChange = removals.wanted() != 0
                || admissions.wantsAny()
                || !motions.wish().isEmpty()
                || !applicants.wish().isEmpty();
        Judgement.Seen seen = new Judgement.Seen(
                removals.examine(verdict, 0),
                admissions.seen(verdict),
                applicants.seen(verdict),
                motions.carried(),
                wantsChange);
        return Judgement.of(verdict, history.roster(), seen, haveAllLed);
    }

    @Override
    public boolean suspects(int voter) {
        return Seats.has(removals.suspects(), voter);
    }

    /** Sets the floors and fences that are due, and returns whether a joiner is waiting. */
    boolean update() {
        motions.update();
        removals.update();
        return admissions.update();
    }

    /** Takes a floor, a fence or a request for a stint that builds on this peer's tip. */
    void onMessage(int from, Message message) {
        if (message.templateId() == AskStintDecoder.TEMPLATE_ID) {
            admissions.onRequest(from, message);
        } else if (message.templateId() == FencesDecoder.TEMPLATE_ID && Seats.has(members.present(), from)) {
            admissions.onFences(from, message);
        } else if (Seats.has(members.present(), from)) {
            floors.onFloor(from, message);
        }
    }

    void wantAnyVerdict() {
        wantsAnyVerdict = true;
    }

    void clear() {
        wantsAnyVerdict = false;
        floors.clear();
        admissions.clear();
        motions.onChange();
    }
}
