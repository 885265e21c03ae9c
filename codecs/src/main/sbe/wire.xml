<?xml version="1.0" encoding="UTF-8"?>
<!--
  What peers say to each other, above encryption.

  A packet is one frame, or a Status and those that follow it; a log is a run of entries. Each is one byte of template id followed by the
  message, with no SBE header: peers compare versions once, in Hello, and refuse each other if they differ.
  Raise the version with any change here. Hello and Refusal never change, so that any two versions can say so.
-->
<sbe:messageSchema xmlns:sbe="http://fixprotocol.io/2016/sbe" package="dev.lightcone.internal.codecs.wire"
                   id="2" version="6" byteOrder="littleEndian">
  <types>
    <composite name="messageHeader">
      <type name="blockLength" primitiveType="uint16"/>
      <type name="templateId" primitiveType="uint16"/>
      <type name="schemaId" primitiveType="uint16"/>
      <type name="version" primitiveType="uint16"/>
    </composite>
    <composite name="groupSizeEncoding">
      <type name="blockLength" primitiveType="uint16"/>
      <type name="numInGroup" primitiveType="uint8"/>
    </composite>
    <composite name="bytes8">
      <type name="length" primitiveType="uint8" maxValue="254"/>
      <type name="varData" primitiveType="uint8" length="0"/>
    </composite>
    <composite name="bytes16">
      <type name="length" primitiveType="uint16"/>
      <type name="varData" primitiveType="uint8" length="0"/>
    </composite>
    <composite name="bytes32">
      <type name="length" primitiveType="uint32" maxValue="1073741824"/>
      <type name="varData" primitiveType="uint8" length="0"/>
    </composite>
    <composite name="text">
      <type name="length" primitiveType="uint16"/>
      <type name="varData" primitiveType="uint8" length="0" characterEncoding="UTF-8"/>
    </composite>

    <type name="Hash" primitiveType="uint8" length="32" description="SHA-256"/>
    <type name="Key" primitiveType="uint8" length="32" description="A public identity key"/>
    <type name="Salt" primitiveType="uint8" length="16"/>
    <type name="Signature" primitiveType="uint8" length="64"/>
    <type name="Seats" primitiveType="int64" description="Bit n stands for seat n"/>
    <type name="Position" primitiveType="uint32" description="In a log: the one with these low bits nearest its end"/>
    <type name="Tag" primitiveType="int32" description="The first four bytes of a hash, never 0"/>

    <enum name="Flag" encodingType="uint8">
      <validValue name="NO">0</validValue>
      <validValue name="YES">1</validValue>
    </enum>
    <enum name="Packing" encodingType="uint8">
      <validValue name="PLAIN" description="Bytes of the message, as they are">0</validValue>
      <validValue name="DEFLATED" description="Part of a block: the message's next 64 KiB, or its rest, in zlib's format">1</validValue>
      <validValue name="DEFLATED_END" description="The last part of a block">2</validValue>
    </enum>
    <set name="StatusFlags" encodingType="uint8">
      <choice name="running" description="The sender's clock has started">0</choice>
      <choice name="acting" description="The sender has a stint, and the state to go on with it">1</choice>
      <choice name="stalled" description="The sender's own actor waits for the network">2</choice>
      <choice name="holding" description="The sender's clock stands still">3</choice>
      <choice name="gap" description="The receiver's log arrived with a hole at the acknowledged position">4</choice>
      <choice name="hurry" description="Send every tick, not in batches">5</choice>
      <choice name="slowCpu">6</choice>
      <choice name="finished" description="The sender needs nothing more to end the match">7</choice>
    </set>
    <enum name="LobbyPhase" encodingType="uint8">
      <validValue name="OPEN" description="Players come, go and change">0</validValue>
      <validValue name="COMMIT" description="Players commit to their shares of the seed">1</validValue>
      <validValue name="REVEAL" description="Players reveal their shares">2</validValue>
      <validValue name="LOAD" description="Players create the game and measure their links">3</validValue>
      <validValue name="RUNNING" description="For a peer that arrives later">4</validValue>
    </enum>
    <enum name="PartyRole" encodingType="uint8" description="In rising order of its claim to be the host">
      <validValue name="GUEST" description="It is never the host, being a bot">0</validValue>
      <validValue name="WAITING">1</validValue>
      <validValue name="HOSTING_ALONE">2</validValue>
      <validValue name="HOSTING" description="It has guests, or plays already">3</validValue>
    </enum>
    <enum name="Reason" encodingType="uint8">
      <validValue name="LATE_COMMITMENT">0</validValue>
      <validValue name="LATE_REVEAL">1</validValue>
      <validValue name="LEFT">2</validValue>
      <validValue name="RETIRED" description="It restarted, or must restore a checkpoint">3</validValue>
      <validValue name="FALSE_REVEAL">4</validValue>
      <validValue name="TWO_STORIES">5</validValue>
      <validValue name="MALFORMED_LOG">6</validValue>
      <validValue name="TWO_VOTES">7</validValue>
      <validValue name="FALSE_SECESSION">8</validValue>
      <validValue name="LATE_FENCE">9</validValue>
      <validValue name="REMOVAL_LIMIT">10</validValue>
      <validValue name="SILENT" description="Only a referee gives this and the next">11</validValue>
      <validValue name="KICKED">12</validValue>
    </enum>
    <enum name="VoteKind" encodingType="uint8">
      <validValue name="APPROVE">0</validValue>
      <validValue name="CONFIRM">1</validValue>
      <validValue name="SKIP">2</validValue>
    </enum>
    <enum name="Purpose" encodingType="uint8">
      <validValue name="STAY" description="The sender has a place, and keeps its link alive">0</validValue>
      <validValue name="PLAY">1</validValue>
      <validValue name="WATCH">2</validValue>
      <validValue name="WATCH_ON" description="A spectator that has lost its source">3</validValue>
    </enum>
    <enum name="RoomRole" encodingType="uint8">
      <validValue name="HOST">0</validValue>
      <validValue name="GUEST">1</validValue>
      <validValue name="SPECTATOR">2</validValue>
    </enum>
    <enum name="PresenceCode" encodingType="uint8">
      <validValue name="FREE">0</validValue>
      <validValue name="PRESENT">1</validValue>
      <validValue name="ABSENT">2</validValue>
      <validValue name="LEFT">3</validValue>
      <validValue name="EVICTED">4</validValue>
    </enum>
    <enum name="OpeningKind" encodingType="uint8">
      <validValue name="GO_ON" description="From the position that the follower holds">0</validValue>
      <validValue name="FROM_START">1</validValue>
      <validValue name="FROM_STATE">2</validValue>
    </enum>
    <enum name="EndCause" encodingType="uint8">
      <validValue name="FINISHED">0</validValue>
      <validValue name="OUT_OF_SYNC">1</validValue>
      <validValue name="ABANDONED" description="Every player has left">2</validValue>
    </enum>
  </types>

  <!-- Frames. They may be lost; whoever cares repeats them. -->

  <sbe:message name="Hello" id="1" description="Asks to be let in, and keeps a guest's link alive">
    <field name="wireVersion" id="1" type="uint16"/>
    <field name="purpose" id="2" type="Purpose"/>
    <field name="visit" id="4" type="int32" description="Random; another if the player has joined anew"/>
    <data name="gameIds" id="3" type="text" description="The games that the sender can play, one per line"/>
  </sbe:message>

  <sbe:message name="Refusal" id="2">
    <data name="reason" id="1" type="text"/>
  </sbe:message>

  <sbe:message name="Goodbye" id="3">
    <field name="finished" id="1" type="Flag" description="The sender played to the end"/>
  </sbe:message>

  <sbe:message name="Fragment" id="4" description="A piece of a reliable message">
    <field name="from" id="1" type="int32" description="The sender's end of the channel, random; a new one restarts it"/>
    <field name="to" id="2" type="int32" description="The receiver's end, or 0 if not yet known"/>
    <field name="lane" id="3" type="uint8" description="0 for control, 1 for bulk"/>
    <field name="templateId" id="4" type="uint8"/>
    <field name="messageLength" id="5" type="int32"/>
    <field name="sequence" id="6" type="int64"/>
    <field name="packing" id="8" type="Packing" description="Always PLAIN on the control lane"/>
    <field name="nonce" id="9" type="int32" description="Random, and the same in a repeat"/>
    <data name="bytes" id="7" type="bytes16"/>
  </sbe:message>

  <sbe:message name="Receipt" id="5" description="Acknowledges fragments">
    <field name="from" id="1" type="int32"/>
    <field name="to" id="2" type="int32"/>
    <field name="lane" id="3" type="uint8"/>
    <field name="next" id="4" type="int64" description="All before this sequence have arrived, and been taken"/>
    <field name="proof" id="6" type="int32" description="The sum of the nonces of all that this acknowledges"/>
    <data name="later" id="5" type="bytes8"
          description="From next on, in turns: how many fragments are missing, and how many have arrived"/>
  </sbe:message>

  <sbe:message name="Status" id="6" description="Opens a packet; Segment, Complaint, TurnTime and StateHash may follow">
    <field name="sequence" id="1" type="int16" description="Counts packets, to measure loss"/>
    <field name="stamp" id="2" type="int16" description="The sender's time in quarters of a millisecond"/>
    <field name="echo" id="3" type="int16" description="The receiver's last stamp plus the time since; 0 for none"/>
    <field name="tip" id="4" type="Tag" description="The sender's latest verdict, or else the match id"/>
    <field name="clockNs" id="5" type="int64" description="The sender's match clock; tick 0 is due at 0"/>
    <field name="ackStint" id="6" type="Tag" description="The receiver's stint as the sender knows it, or 0"/>
    <field name="ackPosition" id="7" type="Position" description="How many bytes of that log the sender holds"/>
    <field name="flags" id="8" type="StatusFlags"/>
    <field name="inputDelay" id="9" type="uint8"/>
    <field name="ticksBehind" id="10" type="uint8"/>
    <field name="loss" id="11" type="uint8" description="Of the receiver's packets, in 1/256"/>
    <field name="worstLatencyMs" id="12" type="uint16" description="One way, to the slowest seat near the sender"/>
  </sbe:message>

  <sbe:message name="Segment" id="7" description="Whole entries of a seat's log, from that seat or forwarded">
    <field name="seat" id="1" type="uint8"/>
    <field name="stint" id="2" type="Tag"/>
    <field name="position" id="3" type="Position" description="Of the first byte in the log"/>
    <data name="entries" id="4" type="bytes16"/>
    <data name="seal" id="5" type="bytes8" description="In a signed match the Head at the segment's end; else empty"/>
    <data name="recap" id="6" type="bytes8" description="Entries from before the position, newest first and abridged"/>
  </sbe:message>

  <sbe:message name="Lack" id="8" description="Asks the receiver to forward a seat's log">
    <field name="seat" id="1" type="uint8"/>
    <field name="stint" id="2" type="Tag"/>
    <field name="position" id="3" type="int64"/>
    <field name="urgent" id="4" type="Flag" description="The receiver should ask that seat to hurry"/>
  </sbe:message>

  <sbe:message name="Complaint" id="9" description="In every packet while any of these sets isn't empty">
    <field name="lacking" id="1" type="Seats" description="Those that the sender is stalled on"/>
    <field name="suspects" id="2" type="Seats" description="Those that it would remove"/>
    <field name="convicted" id="3" type="Seats" description="Those against which it holds proof"/>
    <field name="retired" id="4" type="Seats" description="Those that it has heard give up their stints"/>
    <field name="left" id="5" type="Seats" description="Those of the retired that said goodbye"/>
  </sbe:message>

  <sbe:message name="TurnTime" id="10" description="In every packet of a seat that plays by turns">
    <field name="turn" id="1" type="int64"/>
    <field name="millis" id="2" type="int32" description="For how long it has been running"/>
  </sbe:message>

  <sbe:message name="StateHash" id="11" description="Also sent reliably, in answer to AskHash">
    <field name="tick" id="1" type="int64"/>
    <field name="hash" id="2" type="Hash"/>
    <field name="tip" id="3" type="Tag" description="The sender's when it wrote this; a later verdict may void the hash"/>
    <field name="receipt" id="4" type="int64" description="By which the sender knows this state in a saved match, or 0"/>
  </sbe:message>
  <sbe:message name="LobbyWait" id="12" description="The host's greeting, which keeps a lobby's links alive">
    <field name="draw" id="1" type="int32"/>
    <field name="phase" id="2" type="LobbyPhase"/>
    <field name="awaited" id="3" type="Seats"/>
    <field name="millisLeft" id="4" type="int32" description="Until the host drops those; -1 if it never does"/>
  </sbe:message>
  <sbe:message name="Gather" id="13" description="From each peer that wants a rematch, to all its former fellows">
    <field name="after" id="1" type="Tag" description="The id of the match that has ended"/>
    <field name="role" id="2" type="PartyRole"/>
  </sbe:message>

  <!-- Log entries. Each commitment binds the first unbound tick; each action belongs to the first unrevealed one. -->

  <sbe:message name="Commit" id="20">
    <field name="hash" id="1" type="Hash" description="Over the log id (match, seat, stint), tick, salt and action"/>
  </sbe:message>

  <sbe:message name="Reveal" id="21" description="Opens the oldest commitment">
    <field name="salt" id="1" type="Salt"/>
    <data name="action" id="2" type="bytes8"/>
  </sbe:message>

  <sbe:message name="Open" id="22" description="Binds and reveals at once; only while no commitment is outstanding">
    <data name="action" id="1" type="bytes8"/>
  </sbe:message>

  <sbe:message name="Same" id="23" description="An Open of the previous tick's action"/>

  <sbe:message name="Part" id="24" description="More of the next long action's commands; short actions may come between">
    <data name="commands" id="1" type="bytes8" description="In AES-CTR, with that action's salt as the key"/>
  </sbe:message>
  <sbe:message name="LongReveal" id="26" description="A Reveal of an action whose commands came as Parts">
    <field name="salt" id="1" type="Salt"/>
    <data name="action" id="2" type="bytes8" description="All of it that stands before the commands"/>
  </sbe:message>

  <!-- Only in a recap. Each stands for a Reveal, without what follows from the next Reveal in the log. -->

  <sbe:message name="SaltOnly" id="17" description="It has the same action">
    <field name="salt" id="1" type="Salt"/>
  </sbe:message>
  <sbe:message name="ActionOnly" id="18" description="Its salt is the first half of that one's SHA-256, with bit 0 set">
    <data name="action" id="1" type="bytes8"/>
  </sbe:message>
  <sbe:message name="Implied" id="19" description="Both"/>

  <sbe:message name="Head" id="25" description="Not an entry: a seat's signature over its log up to a position">
    <field name="hash" id="1" type="Hash" description="Starts as the log id; each entry makes it SHA-256(hash, entry)"/>
    <field name="signature" id="2" type="Signature" description="Over the log id, the position and the hash"/>
  </sbe:message>

  <!-- Reliable messages: the lobby. -->

  <sbe:message name="LobbyState" id="30" description="From the host; from any peer once the match runs">
    <field name="draw" id="1" type="int32" description="Counts the attempts to start"/>
    <field name="phase" id="2" type="LobbyPhase"/>
    <field name="calledOffBy" id="3" type="Key"
           description="The guest whose act last called off a draw in REVEAL or LOAD; zeros for nobody"/>
    <field name="host" id="4" type="uint8" description="Its seat"/>
    <field name="isLocked" id="5" type="Flag" description="The empty seats are for nobody"/>
    <field name="savedTick" id="6" type="int64" description="This and the next two name the state of a resumed match"/>
    <field name="savedHash" id="7" type="Hash"/>
    <field name="savedLength" id="8" type="int32" description="0 in a new match"/>
    <group name="players" id="9" description="Of the seats that have one, by seat">
      <field name="seat" id="10" type="uint8"/>
      <field name="key" id="11" type="Key"/>
      <field name="isHere" id="12" type="Flag" description="Else the seat is kept for the key"/>
      <field name="ready" id="13" type="Flag"/>
      <field name="share" id="14" type="Hash" description="In REVEAL its commitment; from LOAD on the share itself"/>
      <field name="receipt" id="15" type="int64" description="The player's own for the saved state, or 0"/>
      <data name="profile" id="16" type="bytes16"/>
    </group>
    <group name="banned" id="17">
      <field name="key" id="18" type="Key"/>
    </group>
    <data name="setup" id="19" type="bytes32" description="A saved match's; else only the rules and settings count"/>
  </sbe:message>
  <sbe:message name="LobbyReply" id="31">
    <field name="draw" id="1" type="int32"/>
    <field name="phase" id="2" type="LobbyPhase" description="The phase done; OPEN during a draw calls the draw off"/>
    <field name="ready" id="3" type="Flag"/>
    <field name="share" id="4" type="Hash" description="In COMMIT its commitment; in REVEAL the share itself"/>
    <data name="profile" id="5" type="bytes16"/>
  </sbe:message>

  <sbe:message name="Chat" id="32">
    <field name="seat" id="1" type="uint8" description="Believed only of a lobby's host, which passes lines on"/>
    <data name="line" id="2" type="text"/>
  </sbe:message>

  <sbe:message name="Pause" id="33" description="Everyone passes it on once">
    <field name="seat" id="1" type="uint8"/>
    <field name="tick" id="2" type="int64" description="The clock stops just before this tick"/>
    <field name="millis" id="3" type="int32" description="0 ends the pause"/>
    <field name="usedMillis" id="4" type="int32" description="How long the seat has paused before, in all"/>
    <field name="stint" id="6" type="int32" description="The tag of the stint during which it holds"/>
    <field name="signature" id="5" type="Signature" description="The seat's, over the other fields"/>
  </sbe:message>

  <sbe:message name="Motion" id="29" description="Asks that a seat be taken from its owner; every voter passes it on">
    <field name="mover" id="1" type="uint8"/>
    <field name="owner" id="2" type="Key"/>
    <field name="bans" id="3" type="Flag" description="It is a kick, and else holds only while the seat isn't present"/>
    <field name="tick" id="4" type="int64" description="The mover's, or one past that of its last motion"/>
    <field name="signature" id="5" type="Signature" description="Over the other fields"/>
  </sbe:message>
  <sbe:message name="AskSeat" id="34" description="From a late joiner; every voter passes it on">
    <field name="key" id="1" type="Key"/>
    <field name="signature" id="2" type="Signature" description="Over the profile"/>
    <data name="profile" id="3" type="bytes16"/>
  </sbe:message>

  <!-- Reliable messages: the vote on the next verdict. Each starts with the parent's tag, and is signed over its hash. -->

  <sbe:message name="AskStint" id="35" description="From an absent peer that has caught up">
    <field name="parent" id="1" type="Tag"/>
    <field name="seat" id="2" type="uint8"/>
    <field name="ticket" id="3" type="int64" description="Random; a peer takes up only the stint that bears its ticket"/>
    <field name="wasAway" id="4" type="Flag" description="It owns that it was frozen or down when it lost its stint"/>
    <field name="signature" id="5" type="Signature" description="Over the other fields"/>
  </sbe:message>

  <sbe:message name="Fences" id="36" description="The sender's own, or all for one joiner">
    <field name="parent" id="1" type="Tag"/>
    <group name="signers" id="2">
      <field name="seat" id="3" type="uint8"/>
      <field name="tick" id="4" type="int64"/>
      <field name="signature" id="5" type="Signature" description="Over the joiner's seat and the tick"/>
    </group>
    <data name="request" id="6" type="bytes8" description="The joiner's AskStint"/>
  </sbe:message>

  <sbe:message name="Floor" id="37" description="The sender steps the seat no further, and approves no shorter cut">
    <field name="parent" id="1" type="Tag"/>
    <field name="seat" id="2" type="uint8"/>
    <field name="position" id="3" type="int64"/>
  </sbe:message>

  <sbe:message name="Proposal" id="38">
    <field name="parent" id="1" type="Tag"/>
    <field name="round" id="2" type="int32"/>
    <data name="verdict" id="3" type="bytes16"/>
  </sbe:message>

  <sbe:message name="Votes" id="39" description="Equal votes: the sender's own, or a certificate">
    <field name="parent" id="1" type="Tag"/>
    <field name="kind" id="2" type="VoteKind"/>
    <field name="round" id="3" type="int32"/>
    <group name="signers" id="4">
      <field name="seat" id="5" type="uint8"/>
      <field name="signature" id="6" type="Signature" description="Over the kind, the round and the verdict's hash"/>
    </group>
    <data name="verdict" id="7" type="bytes16" description="Empty in a skip"/>
  </sbe:message>

  <!-- Reliable messages: histories, and proofs of cheating. -->

  <sbe:message name="Verdict" id="40" description="Travels inside other messages; its SHA-256 names it">
    <field name="number" id="1" type="int32" description="From 1"/>
    <field name="parent" id="2" type="Hash"/>
    <field name="isSecession" id="3" type="Flag" description="One seat signs it alone"/>
    <group name="removals" id="4">
      <field name="seat" id="5" type="uint8"/>
      <field name="reason" id="6" type="Reason"/>
      <field name="isUnheard" id="7" type="Flag" description="In a secession: either end of the link may have failed"/>
      <field name="tick" id="8" type="int64" description="The first in which the seat is absent"/>
      <field name="position" id="9" type="int64" description="Where its log ends"/>
      <field name="hash" id="10" type="Hash" description="The log's hash there, in a signed match"/>
    </group>
    <group name="admissions" id="11">
      <field name="seat" id="12" type="uint8"/>
      <field name="tick" id="13" type="int64" description="The first in which the seat is present"/>
      <field name="ticket" id="14" type="int64"/>
      <field name="wasAway" id="15" type="Flag"/>
    </group>
    <group name="claims" id="16" description="Free seats that get an owner, who is absent until admitted">
      <field name="seat" id="17" type="uint8"/>
      <field name="key" id="18" type="Key"/>
      <field name="signature" id="23" type="Signature" description="The key's, as in AskSeat"/>
      <data name="profile" id="19" type="bytes16"/>
    </group>
    <group name="releases" id="20" description="Seats that aren't present, and become free">
      <field name="seat" id="21" type="uint8"/>
      <field name="bans" id="22" type="Flag" description="The owner can take no other"/>
    </group>
  </sbe:message>

  <sbe:message name="AskHistory" id="41" description="Asks for what follows the newest of these that the receiver holds">
    <group name="verdicts" id="1">
      <field name="tag" id="2" type="Tag"/>
    </group>
  </sbe:message>

  <sbe:message name="Decided" id="42" description="A run of the sender's history">
    <field name="tip" id="1" type="Tag"/>
    <group name="decisions" id="2">
      <data name="votes" id="3" type="bytes16" description="Confirmations: a certificate, or a seceder's alone"/>
    </group>
  </sbe:message>

  <sbe:message name="Stance" id="43" description="How the sender ranks its history against the receiver's">
    <field name="own" id="1" type="Tag" description="The sender's first verdict that differs"/>
    <field name="rival" id="2" type="Tag" description="The receiver's"/>
    <field name="concedes" id="3" type="Flag"/>
    <field name="insists" id="4" type="Flag" description="It wins on grounds that the receiver may not see"/>
    <field name="sleptMillis" id="5" type="int32" description="Since it last heard the receiver on its own history"/>
  </sbe:message>

  <sbe:message name="TwoVotes" id="44" description="Two Votes of one seat that contradict each other">
    <field name="parent" id="1" type="Hash"/>
    <data name="first" id="2" type="bytes16"/>
    <data name="second" id="3" type="bytes16"/>
  </sbe:message>

  <sbe:message name="Witness" id="46" description="A signed head, for the receiver to hold against its own copy">
    <field name="seat" id="1" type="uint8"/>
    <field name="stint" id="2" type="Tag"/>
    <field name="position" id="3" type="int64"/>
    <data name="seal" id="4" type="bytes8"/>
  </sbe:message>

  <!-- Reliable messages: checkpoints and returning. Briefing, State and Evidence use the bulk lane. -->

  <sbe:message name="AskHash" id="48">
    <field name="tick" id="1" type="int64"/>
  </sbe:message>

  <sbe:message name="AskEvidence" id="49">
    <field name="tick" id="1" type="int64" description="Of a checkpoint on which the two peers differ"/>
  </sbe:message>

  <sbe:message name="AskBriefing" id="50">
    <field name="tip" id="1" type="Tag"/>
    <field name="tick" id="2" type="int64" description="Of a state that the sender holds, or -1"/>
    <field name="hash" id="3" type="Hash" description="Zeros if that is its running game, and no checkpoint"/>
  </sbe:message>

  <sbe:message name="AskVouch" id="55" description="Asks for the digest of a briefing, by the receiver's own logs">
    <field name="question" id="1" type="int32"/>
    <field name="tip" id="2" type="Tag"/>
    <field name="tick" id="3" type="int64"/>
    <field name="withState" id="4" type="Flag" description="The digest covers the checkpoint's hash too"/>
    <group name="seats" id="5">
      <field name="position" id="6" type="int64"/>
    </group>
  </sbe:message>

  <sbe:message name="Vouch" id="56">
    <field name="question" id="1" type="int32"/>
    <field name="digest" id="2" type="Hash"/>
  </sbe:message>

  <sbe:message name="AskState" id="51" description="Asks for the checkpoint that a briefing or the reports named">
    <field name="tick" id="1" type="int64"/>
    <field name="canWait" id="2" type="Flag" description="Of a referee: nobody waits for it yet"/>
  </sbe:message>

  <sbe:message name="Briefing" id="52" description="All that happened since a checkpoint">
    <field name="tip" id="1" type="Tag"/>
    <field name="tick" id="2" type="int64" description="Of the checkpoint"/>
    <field name="hash" id="3" type="Hash"/>
    <group name="seats" id="4" description="By seat; the log's fields count only for a present seat">
      <field name="position" id="5" type="int64"/>
      <field name="commitments" id="6" type="uint16" description="How many are outstanding"/>
      <data name="actions" id="7" type="bytes32"
            description="From the tick before the checkpoint: a uint16 length, 0 if absent, then the action"/>
      <data name="parts" id="8" type="bytes16" description="The start of a long action"/>
      <data name="seal" id="9" type="bytes8"/>
    </group>
  </sbe:message>

  <sbe:message name="State" id="53" description="The message's bytes are the checkpoint's, as they are"/>

  <sbe:message name="Evidence" id="54" description="The message's bytes are the sender's side of a desync report"/>

  <!-- Frames: a source and its followers. -->

  <sbe:message name="Flow" id="60" description="Bytes of a feed, or in the other direction of a seat's moves">
    <field name="sequence" id="1" type="int16" description="This and the next two as in Status"/>
    <field name="stamp" id="2" type="int16"/>
    <field name="echo" id="3" type="int16"/>
    <field name="stream" id="4" type="uint8" description="Of the latest Opening"/>
    <field name="loss" id="5" type="uint8" description="Of the receiver's packets, in 1/256"/>
    <field name="isCurrent" id="6" type="Flag" description="The sender has nothing beyond these bytes"/>
    <field name="ack" id="7" type="int32" description="The low bits of how much the sender holds"/>
    <field name="position" id="8" type="int32" description="The low bits of the first byte's position"/>
    <data name="holes" id="9" type="bytes8"
          description="What the sender lacks past the ack: pairs of uint16, start and end"/>
    <data name="bytes" id="10" type="bytes16"/>
  </sbe:message>

  <sbe:message name="Parity" id="83" description="Stands for any one of some adjoining pieces of a feed">
    <field name="stream" id="1" type="uint8" description="As in Flow"/>
    <field name="number" id="2" type="uint8" description="Chooses the pieces' factors"/>
    <field name="position" id="3" type="int32" description="The low bits of the first piece's position"/>
    <data name="lengths" id="4" type="bytes8" description="Of the pieces, each a uint16"/>
    <data name="sum" id="5" type="bytes16" description="Of the pieces times their factors, in GF(256)"/>
  </sbe:message>

  <sbe:message name="Follow" id="61" description="Asks for a feed, and is repeated while it flows">
    <field name="match" id="1" type="Tag"/>
    <field name="visit" id="2" type="int32" description="Random; another if the follower has restarted"/>
    <field name="request" id="3" type="int32" description="Counts the Openings asked for"/>
    <field name="edition" id="4" type="int32" description="Of the feed that the follower could go on with, or 0"/>
    <field name="position" id="5" type="int64" description="How much of that it holds"/>
    <field name="canStart" id="6" type="Flag" description="It has the match's first state, or can create it"/>
    <field name="stream" id="7" type="uint8" description="Of the latest Opening that it has"/>
    <field name="isReady" id="8" type="Flag" description="It has a state, and has caught up"/>
    <field name="settledTick" id="9" type="int64"/>
    <field name="isOver" id="10" type="Flag" description="Its game has ended there"/>
  </sbe:message>

  <sbe:message name="Outlook" id="62" description="From a source to each of its spectators, and from a referee to each player">
    <field name="vacancies" id="1" type="int32" description="How many more may watch the match"/>
    <field name="depth" id="2" type="uint8"
           description="How many spectators stand between the sender and the feed's origin"/>
    <field name="isLive" id="3" type="Flag"
           description="Sealed entries are due; before the start, and for the rules' delay, none are"/>
  </sbe:message>

  <sbe:message name="Attendance" id="63" description="To a source, and among players">
    <field name="spectators" id="1" type="int32" description="How many watch through the sender"/>
  </sbe:message>

  <sbe:message name="Referral" id="64" description="Answers a spectator's Hello: ask that peer">
    <field name="key" id="1" type="Key"/>
    <field name="origin" id="2" type="Key" description="Who signs what that peer passes on"/>
    <data name="whereabouts" id="3" type="bytes8"/>
  </sbe:message>

  <sbe:message name="Introduction" id="65" description="From a source: that spectator has been referred to the receiver">
    <field name="key" id="1" type="Key"/>
    <data name="whereabouts" id="2" type="bytes8"/>
  </sbe:message>

  <!-- Frames: a referee and those in its rooms. -->

  <sbe:message name="EnterRoom" id="66" description="Like Hello, it starts with the version in every version">
    <field name="wireVersion" id="1" type="uint16"/>
    <field name="role" id="2" type="RoomRole"/>
    <field name="secret" id="3" type="Hash" description="Equal for all who know the password"/>
    <data name="name" id="4" type="text"/>
  </sbe:message>

  <sbe:message name="Entered" id="67" description="Also answers whatever else comes from outside a room">
    <field name="isInside" id="1" type="Flag"/>
    <field name="lacksSheet" id="2" type="Flag"/>
    <field name="contact" id="3" type="Key"
           description="Whom to ask for a seat: the lobby's host, the referee, or zeros"/>
  </sbe:message>

  <sbe:message name="Carried" id="68" description="A packet between two players follows, to the end of this one">
    <field name="key" id="1" type="Key"
           description="The receiver's on the way to the referee, and the sender's from there"/>
  </sbe:message>

  <sbe:message name="Conditions" id="69" description="What the referee sees of the seats">
    <field name="awaited" id="1" type="Seats" description="Those whose turn it still is"/>
    <field name="silent" id="2" type="Seats"/>
    <field name="slow" id="3" type="Seats" description="Those with a slow link"/>
    <field name="pauseMillis" id="4" type="int32" description="What is left of the receiver's budget"/>
    <field name="fetched" id="5" type="int16" description="Changes while a state is on its way to the referee"/>
  </sbe:message>

  <!-- The entries of a feed. Each has at most one field of variable length, of type bytes16. -->

  <sbe:message name="Mark" id="70" description="A follower may begin here: every present seat's next action is spelt out">
    <field name="tick" id="1" type="int64" description="The next to be closed"/>
    <field name="roster" id="2" type="Hash" description="Of the entries that lead from the first roster to this one"/>
  </sbe:message>

  <sbe:message name="Act" id="71" description="What a present seat does from the next Close on">
    <field name="seat" id="1" type="uint8"/>
    <data name="action" id="2" type="bytes16"/>
  </sbe:message>

  <sbe:message name="Close" id="72" description="Ends a tick"/>

  <sbe:message name="SeatChange" id="73" description="Holds from the next Close on">
    <data name="state" id="1" type="bytes16" description="A SeatState"/>
  </sbe:message>

  <sbe:message name="Ban" id="74">
    <field name="key" id="1" type="Key"/>
  </sbe:message>

  <sbe:message name="Hold" id="75" description="The clock stops, or runs. A referee's stands still until the first that says so">
    <field name="isHeld" id="1" type="Flag"/>
    <field name="seat" id="2" type="int8" description="Whose pause begins or ends, or -1"/>
    <field name="leadMillis" id="3" type="uint16" description="How long from now the next tick is due"/>
  </sbe:message>

  <sbe:message name="Agreed" id="76" description="The hash of a checkpoint: the origin's own, or what most told the referee">
    <field name="tick" id="1" type="int64"/>
    <field name="hash" id="2" type="Hash"/>
    <data name="receipts" id="3" type="bytes16"
          description="For each that a seat has given: a uint8 seat and an int64"/>
  </sbe:message>

  <sbe:message name="Attestation" id="77" description="A seat of a mesh vouches for a checkpoint. Also sent reliably among them">
    <field name="seat" id="1" type="uint8"/>
    <field name="tick" id="2" type="int64"/>
    <field name="signature" id="3" type="Signature" description="Over the tick and the checkpoint's hash"/>
  </sbe:message>

  <sbe:message name="Differs" id="78" description="Seats have told the referee of another state than the witness has">
    <field name="tick" id="1" type="int64"/>
    <field name="seats" id="2" type="Seats"/>
    <field name="witness" id="3" type="uint8"/>
  </sbe:message>

  <sbe:message name="Seal" id="79" description="The chain becomes the SHA-256 of itself and all entries since the last Seal">
    <field name="signature" id="1" type="Signature"
           description="The origin's, over the chain, the edition and this position"/>
  </sbe:message>

  <sbe:message name="End" id="80">
    <field name="tick" id="1" type="int64"/>
    <field name="hash" id="2" type="Hash"/>
    <field name="cause" id="3" type="EndCause"/>
    <field name="isConfirmed" id="4" type="Flag"/>
    <field name="isContested" id="5" type="Flag"/>
  </sbe:message>

  <sbe:message name="SeatState" id="81" description="Travels inside a SeatChange">
    <field name="seat" id="1" type="uint8"/>
    <field name="presence" id="2" type="PresenceCode"/>
    <field name="reason" id="3" type="Reason" description="Of an absence, if it has one"/>
    <field name="isEvicted" id="4" type="Flag"/>
    <field name="owner" id="5" type="Key" description="Zeros for a free seat"/>
    <data name="profile" id="6" type="bytes16" description="The owner's"/>
    <data name="playedProfile" id="7" type="bytes16" description="Of whoever last acted for the seat, or empty"/>
  </sbe:message>

  <sbe:message name="Move" id="82" description="The only entry of a seat's moves. One is written when the action changes">
    <field name="tick" id="1" type="int32" description="The low bits of the tick aimed at"/>
    <data name="action" id="2" type="bytes16"/>
  </sbe:message>

  <!-- Reliable messages: feeds and the referee. -->

  <sbe:message name="Opening" id="90" description="Answers a Follow. If a state is needed, it comes once a Follow names this stream">
    <field name="request" id="1" type="int32"/>
    <field name="stream" id="2" type="uint8"/>
    <field name="kind" id="3" type="OpeningKind"/>
    <field name="match" id="4" type="Hash"/>
    <field name="edition" id="5" type="int32" description="Random; another each time that the origin has restored"/>
    <field name="position" id="6" type="int64" description="Of a Mark, unless the feed just goes on"/>
    <field name="tick" id="7" type="int64" description="That Mark's"/>
    <field name="chain" id="8" type="Hash"/>
    <field name="commandsRun" id="9" type="int64"
           description="How many of this visit's commands a referee has closed"/>
    <field name="origin" id="11" type="Key" description="Who seals this edition"/>
    <data name="roster" id="10" type="bytes32"
          description="The entries that lead from the first roster to the Mark's"/>
  </sbe:message>

  <sbe:message name="SignedSheet" id="91" description="What there is to watch; passed on as it is">
    <field name="origin" id="1" type="Key"/>
    <field name="isReferee" id="2" type="Flag"/>
    <field name="signature" id="3" type="Signature" description="Over the other fields"/>
    <data name="sheet" id="4" type="bytes32" description="A LobbyState"/>
    <data name="owners" id="5" type="bytes16" description="In a running mesh, the keys of the seats by now"/>
  </sbe:message>

  <sbe:message name="Sources" id="92" description="Whom a spectator may ask if the sender goes, nearest first">
    <group name="peers" id="1">
      <field name="key" id="2" type="Key"/>
      <data name="whereabouts" id="3" type="bytes8"/>
    </group>
  </sbe:message>

  <sbe:message name="StartClock" id="93" description="From the lobby's host to the referee, once all have loaded">
    <field name="match" id="1" type="Tag"/>
  </sbe:message>

  <sbe:message name="TakeSeat" id="94" description="From a late joiner to the referee">
    <data name="profile" id="1" type="bytes16"/>
  </sbe:message>

  <sbe:message name="StateReport" id="95" description="From a player to the referee, for each checkpoint">
    <field name="match" id="1" type="Tag"/>
    <field name="tick" id="2" type="int64"/>
    <field name="hash" id="3" type="Hash"/>
    <field name="length" id="4" type="int32"/>
    <field name="receipt" id="5" type="int64" description="As in StateHash"/>
    <field name="isFinal" id="6" type="Flag" description="The game has ended"/>
  </sbe:message>

  <sbe:message name="AskPause" id="96" description="From a player to the referee">
    <field name="millis" id="1" type="int32" description="0 ends the pause"/>
  </sbe:message>

  <sbe:message name="Moved" id="97" description="A player's motion on its way to the referee, and from there to all">
    <field name="mover" id="1" type="uint8"/>
    <field name="seat" id="2" type="uint8"/>
    <field name="bans" id="3" type="Flag"/>
    <field name="lacking" id="4" type="uint8" description="How many more must ask"/>
  </sbe:message>
</sbe:messageSchema>
