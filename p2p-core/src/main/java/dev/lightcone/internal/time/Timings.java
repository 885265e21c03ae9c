package dev.lightcone.internal.time;

import static dev.lightcone.internal.time.Time.MS;
import static dev.lightcone.internal.time.Time.SECOND;

/**
 * The waits of the protocol that the rules don't set, each with its reason. What only tunes one estimator or one ration
 * stands beside that.
 */
public final class Timings {
    // The duty cycle.

    /** A longer gap between polls is this peer's own freeze, and no frame. */
    public static final long FREEZE_NS = 300 * MS;
    /** What a freeze counts as: timers still move for a peer that always polls so seldom. */
    public static final long FREEZE_COUNTS_AS_NS = 100 * MS;
    /** Upkeep while all is calm: often enough to follow a link, and no cost per tick. */
    public static final long CALM_UPKEEP_NS = 100 * MS;
    /** Upkeep while something is wrong: at every frame, but not at every turn of a spinning loop. */
    public static final long BUSY_UPKEEP_NS = 4 * MS;
    /** A poll starts no more steps after a frame and a half at 60 Hz, so that the game keeps drawing. */
    public static final long STEP_BUDGET_NS = 25 * MS;
    /** A correction may take three frames: a dropped frame looks better than a picture that jumps back. */
    public static final long REPLAY_BUDGET_NS = 50 * MS;

    /** A large checkpoint is hashed over so long: a dozen frames, and well before the next is due. */
    public static final long HASHING_NS = 200 * MS;
    /** A crash loses this much of the replay at most. */
    public static final long RECORDING_FLUSH_NS = SECOND;
    /** The start waits so long for links to be measured; a pair may have no route yet. */
    public static final long LINKING_NS = 3 * SECOND;
    /** A peer that has finished stays so long for those who still need its log or its hash. */
    public static final long LINGER_NS = 3 * SECOND;
    /** A link with no seat is freed after so much quiet, so that strangers can't use the links up. */
    public static final long STRANGER_QUIET_NS = 5 * SECOND;

    // The lobby.

    /** A guest knocks this often, which also keeps its link alive. */
    public static final long HELLO_INTERVAL_NS = 100 * MS;
    /** Players need time to notice a call to kick, and to answer it. */
    public static final int MOTION_SECONDS = 30;
    /** Every voter passes each motion on, so a mover may repeat one only this often. */
    public static final long MOTION_INTERVAL_NS = 10 * SECOND;

    // Links and packets.

    /** Even a far peer speaks this often. */
    public static final long LONGEST_QUIET_NS = 250 * MS;
    /** Nearly three of those in a row are missing: the peer counts as unheard. */
    public static final long SILENCE_NS = 700 * MS;
    /** The game is told of a silence only after so long, so that what it shows doesn't flicker. */
    public static final long SHOWN_SILENCE_NS = SECOND;
    /** No chat is queued for a peer that has been quiet for so long: it has most likely gone. */
    public static final long CHAT_QUIET_NS = 10 * SECOND;
    /** An acknowledgement is awaited for a round trip and so long at most, however long the ticks. */
    public static final long LONGEST_ACK_DELAY_NS = 300 * MS;
    /** Statuses go this often until a link is measured, so that the start isn't held up. */
    public static final long MEASURING_INTERVAL_NS = 20 * MS;
    /** A complaint is repeated this often, since packets get lost. */
    public static final long COMPLAINT_INTERVAL_NS = 60 * MS;
    /** Two packets to one peer are at least so far apart, however fast the game polls. */
    public static final long SHORTEST_GAP_NS = 2 * MS;
    /** A checkpoint's hash is repeated this often, since nothing acknowledges it. */
    public static final long HASH_INTERVAL_NS = 500 * MS;
    /** A log that holds this peer up is asked for about once a frame. */
    public static final long URGENT_LACK_NS = 15 * MS;
    /** A far seat is asked to send every tick for so long after another peer needed its log. */
    public static final long HURRY_NS = SECOND;
    /** What is added to a round trip before a question is asked again: a few frames at each end. */
    public static final long ANSWER_SLACK_NS = 100 * MS;

    /** A stamp is echoed for so long at most: a longer gap is an outage, and says nothing of the link. */
    public static final long LONGEST_HOLD_NS = 600 * MS;
    /** A longer sample is an echo meant for an earlier process. */
    public static final long LONGEST_ROUND_TRIP_NS = 4 * SECOND;
    /** A mesh's shared waits grow with a round trip only up to this, or a peer could stretch them by feigning one. */
    public static final long LONGEST_AWAITED_ROUND_TRIP_NS = SECOND;
    /** Bulk data and commands back off once they delay the ticks by about a frame. */
    public static final long TOLERATED_QUEUE_NS = 15 * MS;
    /** With this queue before the other players, bulk data gives way: more than jitter, and far less than a timeout. */
    public static final long CROWDED_QUEUE_NS = 100 * MS;
    /** A queue this long is no jitter, and what its line loses is lost for want of room. */
    public static final long FULL_QUEUE_NS = 250 * MS;
    /** A player feels a longer round trip, so its link is called slow. */
    public static final long SLOW_ROUND_TRIP_NS = 250 * MS;

    // The pace.

    /** With ticks no longer than this, everything waits for the next tick's packet; else packets go as needed. */
    public static final long FAST_TICK_NS = 40 * MS;
    /** Between longer ticks, the copies of a packet are so far apart that one burst of loss takes only one. */
    public static final long SLOW_REPEAT_NS = 25 * MS;
    /** Ticks this long leave time for a repair, and need fewer copies. */
    public static final long LONG_TICK_NS = 200 * MS;
    /** The margin on a perfect link, for the time that a poll takes. */
    public static final long NEED_SLACK_NS = 2 * MS;
    /** No game is playable with more input delay, so a slower seat becomes absent. */
    public static final long LONGEST_NEED_NS = 1500 * MS;
    /** A need falls only after it has been lower for so long: a steady delay feels better than a varying one. */
    public static final long STEADY_NEED_NS = 2 * SECOND;
    /** Ticks that have all waited for so long are delayed, and not stalled: a lost burst is repaired sooner. */
    public static final long STEADY_LAG_NS = 500 * MS;
    /** The input delay starts to rise this long before it is needed, since it rises by one per tick. */
    public static final long DELAY_LEAD_NS = 200 * MS;
    /** A peer that is no further behind the clock has merely missed a few frames. */
    public static final long KEEPING_UP_NS = 100 * MS;
    /** A far actor is drawn behind the longest gap in so long: three of its longest batches. */
    public static final long RENDER_WINDOW_NS = 750 * MS;
    /** A prediction that isn't needed follows along for so long: a short link needs it only now and then. */
    public static final int IDLE_PREDICTION_SECONDS = 1;

    /** Poses are kept so long beside the predicted ones: the longest interpolation, and a far actor's batches. */
    public static final int POSE_SECONDS = 2;

    /** A correction's jump fades to a third in this time: too short to mislead, and long enough not to flicker. */
    public static final long SMOOTHING_NS = 50 * MS;

    /** A small difference between clocks is made up in about this time, which nobody notices. */
    public static final long SLEW_NS = 400 * MS;
    /** A clock jumps only by more than the noise in its estimate of the others. */
    public static final long LEAST_JUMP_NS = 60 * MS;
    /** A clock may always jump so far, which covers the start and small slips. */
    public static final long RESTING_CREDIT_NS = SECOND;
    /** Honest clocks differ by up to so much across a full line, and one voice can move a clock no further. */
    public static final long CLOCK_DOUBT_NS = 500 * MS;
    /** A clock starts two round trips before the first tick, and never more than this. */
    public static final long EARLIEST_START_NS = 5 * SECOND;

    // Suspicion.

    /** An action may be later than the longest need or round trip by about two frames, and cost nothing. */
    public static final long GRACE_SLACK_NS = 30 * MS;
    /** A feigned need buys no more grace than this. */
    public static final long LONGEST_GRACE_NS = SECOND;
    /** Silence alone makes a seat suspect after a timeout, but never sooner than this: a far peer speaks seldom. */
    public static final long SUSPECT_SILENCE_NS = SECOND;
    /** A charge drains at a tenth of real time, so that lateness in small doses adds up. */
    public static final int DRAIN_DIVISOR = 10;
    /** Another's complaint makes this peer look for so long: a few timeouts. */
    public static final long WATCH_NS = 3 * SECOND;
    /** The stalls that votes may excuse at once; more would let a seat hide behind votes of its own. */
    public static final long LONGEST_AMNESTY_NS = 4 * SECOND;
    /** The amnesty refills at an eighth of real time. */
    public static final int AMNESTY_DIVISOR = 8;
    /** A disputed log's head is shown this often, which is soon enough for a cheater and no flood. */
    public static final long WITNESS_INTERVAL_NS = 500 * MS;

    // Verdicts.

    /** A voter alone may start a round this often, so that a liar needs days to use up a match's verdicts. */
    public static final long ROUND_ALLOWANCE_NS = 5 * SECOND;
    /** An honest voter may need a few rounds at once. */
    public static final int ROUND_BURST = 4;
    /** A round's timer doubles so often at most, or a healed network would wait out a long one. */
    public static final int ROUND_DOUBLINGS = 2;
    /** A leader waits so much longer for a voter that it hears: a floor may be lost a few times in a row. */
    public static final long LATE_FLOOR_NS = SECOND;

    /** Fewer than half wait so many timeouts before they play on alone: the others have most likely voted. */
    public static final int SECESSION_TIMEOUTS = 10;
    /** The first wait between two fences for one joiner. It doubles, since fences stall those near the joiner. */
    public static final long FIRST_FENCE_BACKOFF_NS = 250 * MS;
    /** The longest such wait; twice as long without a fence, and it starts over. */
    public static final long LAST_FENCE_BACKOFF_NS = 8 * SECOND;
    /** A newcomer repeats its request for a seat this often, each time to another peer. */
    public static final long ASK_SEAT_NS = 500 * MS;
    /** A request for a seat is forgotten after so long: the newcomer may have gone. */
    public static final long SEAT_REQUEST_NS = 5 * SECOND;
    /** A newcomer has a say against a rival history after so long. Until then, both sides must count alike. */
    public static final int NEWCOMER_SECONDS = 60;
    /** One removal for lateness is forgiven in so much play. */
    public static final int FORGIVENESS_SECONDS = 60;
    /** With two unforgiven removals, a third costs this wait; each further one doubles it. */
    public static final int FIRST_RETURN_WAIT_SECONDS = 4;
    /** With this wait, a seat that stalls the others for a timeout on each return costs them 3 %. */
    public static final int LAST_RETURN_WAIT_SECONDS = 30;

    // Returning.

    /** A log that hasn't grown for so long, beside a few round trips, is no longer to be had. */
    public static final long STUCK_NS = SECOND;
    /** A sponsor that has sent nothing for so long, beside a few round trips, is passed over. */
    public static final long SPONSOR_PATIENCE_NS = 2 * SECOND;
    /** A sponsor that is on course to need longer for a state, or a quarter of it for a briefing, may be stalling. */
    public static final long TRANSFER_NS = 120 * SECOND;
    /** One peer gets a briefing, or a digest of one, this often at most: both cost a pass over the actions. */
    public static final long BRIEFING_INTERVAL_NS = 200 * MS;
    /** The copy of a checkpoint is kept so long for the peer that it was offered to. */
    public static final long OFFER_NS = 20 * SECOND;
    /** Actions are kept so long, so that a peer which was away can go on from its own state. */
    public static final int KEPT_SECONDS = 30;
    /** And so long for a peer that is fetching or loading a state. */
    public static final int RECOVERY_SECONDS = 600;
    /** A joiner waits so long for links to all present seats, and then makes do with half. */
    public static final long ALL_LINKS_NS = 2 * SECOND;
    /** A stint that starts further off comes from a liar with no majority against it, and isn't taken up. */
    public static final int ADMISSION_HORIZONS = 8;

    /** Catching up that gains nothing for so long means that the machine is too slow. */
    public static final long TOO_SLOW_NS = 3 * SECOND;
    /** After a split, effects of ticks that were heard before stay mute for so long at most. */
    public static final int REPEATED_EFFECT_SECONDS = 2;
    /** A dispute over a checkpoint is settled after so long, with whatever is known. */
    public static final long DISPUTE_NS = 8 * SECOND;
    /** And no sooner than this, beside a few round trips: time to swap the heads of the logs. */
    public static final long SHORTEST_DISPUTE_NS = 500 * MS;
    /** A pause begins a round trip and so long ahead, so that all hear of it in time. */
    public static final long PAUSE_LEAD_NS = 50 * MS;
    /** Each pause uses at least so much of its seat's budget, which bounds their number. */
    public static final long SHORTEST_PAUSE_NS = 100 * MS;
    /** A pause may name a tick so far from the clock: more than any round trip. */
    public static final long PAUSE_NOTICE_NS = 5 * SECOND;

    // Feeds.

    /** Each end of a flow speaks this often, which acknowledges and measures at a tenth of a tick's packets or so. */
    public static final long FLOW_INTERVAL_NS = 100 * MS;

    /** A link that has lost whole ticks in a row is expected to do it again for so long. */
    public static final long OUTAGE_MEMORY_NS = 120 * SECOND;

    /** An origin signs its feed this often. Spectators step only what is signed, and so trail by as much. */
    public static final long SEAL_INTERVAL_NS = 250 * MS;

    /** What followers and sources say of themselves is repeated this often, since nothing acknowledges it. */
    public static final long NOTICE_INTERVAL_NS = 250 * MS;

    /** A source and its spectator give each other up after so much silence. Nobody waits meanwhile. */
    public static final long SOURCE_PATIENCE_NS = 2 * SECOND;

    /** A source that is heard but passes on no seal for so long is withholding the feed, or has lost it. */
    public static final long SEAL_PATIENCE_NS = 4 * SECOND;

    /** A player that has finished stays so long for its spectators to get the end. */
    public static final long LAST_FEED_NS = SECOND;

    /** And up to so long while they take what a delay had held back, as fast as it can go. */
    public static final long LAST_BACKLOG_NS = 10 * SECOND;

    /** A state is handed to joiners for so long; later ones would have too much to catch up on. */
    public static final long FRESH_STATE_NS = 10 * SECOND;

    /** A follower's clock runs so far past the newest tick, and then waits: the source's may have stopped. */
    public static final long FEED_LEAD_NS = 250 * MS;

    /** A feed's ticks that come this much sooner or later than expected are no jitter. */
    public static final long FEED_SHIFT_NS = 100 * MS;

    /** A spectator from the lobby skips none of so much play, and falls so far behind for it at most. */
    public static final long OPENING_NS = 3 * SECOND;

    /** A spectator is told if most players have vouched for none of so much play, beside two checkpoint intervals. */
    public static final int UNVOUCHED_SECONDS = 10;

    /** And only once that has lasted so long: time for a source that has caught up to hear from the players again. */
    public static final long DOUBT_NS = 3 * SECOND;

    // The referee.

    /** Peers repeat a request for a room this often while they have nothing else to say to the referee. */
    public static final long ROOM_INTERVAL_NS = 500 * MS;

    /** Whoever has no seat in a drawn match leaves its room after so much silence. */
    public static final long ROOM_QUIET_NS = 10 * SECOND;

    /** A drawn match that hears nobody is kept so long, since a game that loads doesn't poll. */
    public static final long LOADING_NS = 600 * SECOND;

    /** Once it has begun, so long: its players may be restarting all at once, or looking at the result. */
    public static final long DESERTED_NS = 120 * SECOND;

    /** An absent seat waits so long to return, so that nobody can fill a feed with comings and goings. */
    public static final long RETURN_NS = 500 * MS;

    /** A referee closes turns no faster, which bounds what a room of bots can cost it. */
    public static final long SHORTEST_TURN_NS = 20 * MS;

    /** A referee waits so long for a seat that it hears to report on a checkpoint. */
    public static final long REPORT_PATIENCE_NS = 10 * SECOND;

    /** Once most agree, the others' reports are awaited for so long: they bring receipts, and confirm a result. */
    public static final long LATE_REPORT_NS = SECOND;

    /** A referee signs its replay this often, which is what its crash may leave unsigned. */
    public static final long REPLAY_SIGNATURE_NS = 5 * SECOND;

    private Timings() {}

    /** Returns the first round's timeout: floors, a proposal and its approvals, with some loss. */
    public static long roundNs(long roundTripNs) {
        return 4 * roundTripNs + 400 * MS;
    }

    /** Returns how long to wait for all to answer and for a log to be fetched: half a round. */
    public static long gatheringNs(long roundTripNs) {
        return 2 * roundTripNs + 200 * MS;
    }

    /** Returns how far ahead a fence is set: time for the vote, and for the joiner's first commitment. */
    public static long fenceLeadNs(long roundTripNs) {
        return 4 * roundTripNs + 200 * MS;
    }
}
