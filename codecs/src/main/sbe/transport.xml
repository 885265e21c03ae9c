<?xml version="1.0" encoding="UTF-8"?>
<!--
  What the transport says on its own account: the handshake, the envelope of every encrypted datagram, and the
  messages inside it that find routes and talk to a relay.

  Nothing carries a message header. Both ends agree on this schema's version in the Hello, and every datagram starts
  with a Head, whose kind lies on the byte where an Aeron frame has its version, 0. That tells the two apart on one port.

  Head, Greeting and Refusal are frozen, so that any two versions can tell each other that they differ.
-->
<sbe:messageSchema xmlns:sbe="http://fixprotocol.io/2016/sbe" package="dev.lightcone.internal.codecs.transport"
                   id="20" version="5" byteOrder="littleEndian">
  <types>
    <composite name="messageHeader">
      <type name="blockLength" primitiveType="uint16"/>
      <type name="templateId" primitiveType="uint16"/>
      <type name="schemaId" primitiveType="uint16"/>
      <type name="version" primitiveType="uint16"/>
    </composite>
    <enum name="DatagramKind" encodingType="uint8">
      <validValue name="HELLO">1</validValue>
      <validValue name="REFUSAL">2</validValue>
      <validValue name="RETRY">3</validValue>
      <validValue name="WELCOME">4</validValue>
      <validValue name="FINISH">5</validValue>
      <validValue name="SEALED">6</validValue>
      <validValue name="SEARCH">7</validValue>
      <validValue name="ADVERT">8</validValue>
      <validValue name="SHORT_FRAME">9</validValue>
    </enum>
    <composite name="Head">
      <type name="sessionId" primitiveType="int32" description="Chosen by the receiver; 0 until it has chosen"/>
      <ref name="kind" type="DatagramKind"/>
    </composite>
    <enum name="Service" encodingType="uint8" description="What a caller expects at an address">
      <validValue name="PEER">1</validValue>
      <validValue name="RELAY">2</validValue>
      <validValue name="REFEREE">3</validValue>
    </enum>
    <enum name="Pass" encodingType="uint8" description="What a caller has to show">
      <validValue name="NONE">0</validValue>
      <validValue name="PASSWORD">1</validValue>
      <validValue name="INVITATION" description="The key itself, which needs no salt">2</validValue>
    </enum>
    <enum name="RefusalReason" encodingType="uint8">
      <validValue name="OTHER_VERSION">1</validValue>
      <validValue name="WRONG_PASSWORD">2</validValue>
      <validValue name="HAS_NO_PASSWORD">3</validValue>
      <validValue name="IS_RELAY">4</validValue>
      <validValue name="IS_PEER">5</validValue>
      <validValue name="NEEDS_INVITATION">6</validValue>
      <validValue name="IS_REFEREE">7</validValue>
    </enum>
    <enum name="MessageKind" encodingType="uint8" description="The first byte inside a Sealed">
      <validValue name="PACKET">1</validValue>
      <validValue name="KEEP_ALIVE">2</validValue>
      <validValue name="GOODBYE">3</validValue>
      <validValue name="PROBE">4</validValue>
      <validValue name="PROBE_ECHO">5</validValue>
      <validValue name="FORWARD">8</validValue>
      <validValue name="FORWARDED">9</validValue>
      <validValue name="INTRODUCE">10</validValue>
      <validValue name="INTRODUCTION">11</validValue>
      <validValue name="ENTER_ROOM">12</validValue>
      <validValue name="ROOM_STATUS">13</validValue>
      <validValue name="INQUIRY">14</validValue>
      <validValue name="AFFILIATION">15</validValue>
      <validValue name="VOUCHER_REQUEST">16</validValue>
      <validValue name="VOUCHER">17</validValue>
      <validValue name="DISPLACED">18</validValue>
      <validValue name="FOR_TWIN">19</validValue>
      <validValue name="FROM_TWIN">20</validValue>
      <validValue name="FULL" description="A referee has no link for the sender of a PACKET">21</validValue>
    </enum>
    <enum name="Role" encodingType="uint8" description="What a peer is to the match in its room">
      <validValue name="LOOKING" description="A guest that wants a contact">1</validValue>
      <validValue name="OPENING" description="A host that wants the room, if no match has it">2</validValue>
      <validValue name="HOSTING">3</validValue>
      <validValue name="SEATED">4</validValue>
      <validValue name="WATCHING" description="A spectator, which wants a contact and is nobody's">5</validValue>
    </enum>
    <enum name="Admission" encodingType="uint8">
      <validValue name="ADMITTED">1</validValue>
      <validValue name="ROOM_TAKEN">2</validValue>
      <validValue name="ROOM_FULL">3</validValue>
      <validValue name="RELAY_FULL">4</validValue>
    </enum>
    <type name="name" primitiveType="int64" description="The first eight bytes of an identity key"/>
    <type name="key" primitiveType="uint8" length="32"/>
    <type name="pin" primitiveType="uint8" length="12" description="The start of an identity key's SHA-256"/>
    <type name="party" primitiveType="int32" description="Drawn by the first host, and kept in rematches; 0 if unknown"/>
    <type name="signature" primitiveType="uint8" length="64"/>
    <type name="ipAddress" primitiveType="uint8" length="16" description="IPv6, or IPv4 mapped into it"/>
    <type name="salt" primitiveType="uint8" length="16" description="Of a match's password; zeros for none or unknown"/>
    <type name="firstNoise" primitiveType="uint8" length="48" description="Noise's 32 bytes, then 16 that prove the password"/>
    <type name="secondNoise" primitiveType="uint8" length="196"/>
    <type name="thirdNoise" primitiveType="uint8" length="164"/>
  </types>

  <!-- Datagrams -->

  <sbe:message name="Greeting" id="1" description="How the Hello of every version begins">
    <field name="head" id="1" type="Head"/>
    <field name="version" id="2" type="uint16"/>
    <field name="dialId" id="3" type="int64" description="Random, so that only those on the path can answer"/>
  </sbe:message>

  <sbe:message name="Hello" id="2" blockLength="224" description="Padded, so that no answer is larger">
    <field name="head" id="1" type="Head"/>
    <field name="version" id="2" type="uint16"/>
    <field name="dialId" id="3" type="int64"/>
    <field name="cookie" id="4" type="int64" description="From a Retry; unused in a forwarded Hello"/>
    <field name="service" id="5" type="Service"/>
    <field name="noise" id="6" type="firstNoise"/>
    <field name="pass" id="7" type="Pass"/>
    <field name="salt" id="8" type="salt" description="Of the key that made the proof"/>
  </sbe:message>

  <sbe:message name="Refusal" id="3">
    <field name="head" id="1" type="Head"/>
    <field name="version" id="2" type="uint16"/>
    <field name="dialId" id="3" type="int64"/>
    <field name="reason" id="4" type="RefusalReason"/>
  </sbe:message>

  <sbe:message name="Retry" id="4" description="Asks a caller to prove its address, and to use the match's salt">
    <field name="head" id="1" type="Head"/>
    <field name="dialId" id="2" type="int64"/>
    <field name="cookie" id="3" type="int64"/>
    <field name="salt" id="4" type="salt"/>
  </sbe:message>

  <sbe:message name="Welcome" id="5">
    <field name="head" id="1" type="Head"/>
    <field name="dialId" id="2" type="int64"/>
    <field name="noise" id="3" type="secondNoise" description="Carries the responder's Credential"/>
  </sbe:message>

  <sbe:message name="Finish" id="6">
    <field name="head" id="1" type="Head"/>
    <field name="noise" id="2" type="thirdNoise" description="Carries the caller's Credential"/>
  </sbe:message>

  <sbe:message name="Sealed" id="7" description="Followed by one encrypted message and its 16-byte tag">
    <field name="head" id="1" type="Head"/>
    <field name="counter" id="2" type="uint32" description="The nonce; a session ends before it wraps"/>
  </sbe:message>

  <sbe:message name="ShortFrame" id="12" description="Stands for the header of an Aeron data frame, whose message follows">
    <field name="head" id="1" type="Head" description="With the stream's session id"/>
    <field name="position" id="2" type="uint32" description="In the stream, in units of 32 bytes"/>
  </sbe:message>

  <sbe:message name="Search" id="8" blockLength="1152"
               description="Broadcast on the local network. Padded, so that no Advert is larger">
    <field name="head" id="1" type="Head"/>
    <field name="version" id="2" type="uint16"/>
    <field name="searchId" id="3" type="int64" description="Random, so that only those who heard it can answer"/>
  </sbe:message>

  <sbe:message name="Advert" id="9"
               description="Answers a Search from the peer's own port. Followed by a Setup of two seats, then by each
                            player's name: a byte of length, and UTF-8">
    <field name="head" id="1" type="Head"/>
    <field name="searchId" id="2" type="int64"/>
    <field name="party" id="3" type="party"/>
    <field name="host" id="4" type="int32" description="Tells apart the matches of a party that has split"/>
    <field name="seats" id="5" type="uint8"/>
    <field name="openSeats" id="6" type="uint8"/>
    <field name="isRunning" id="7" type="uint8"/>
    <field name="isPrivate" id="8" type="uint8"/>
    <field name="setupLength" id="9" type="uint16"/>
  </sbe:message>

  <!-- Inside the handshake -->

  <sbe:message name="Prologue" id="10" description="What both ends must agree on, besides the password's key">
    <field name="version" id="1" type="uint16"/>
    <field name="dialId" id="2" type="int64"/>
    <field name="service" id="3" type="Service"/>
  </sbe:message>

  <sbe:message name="Credential" id="11">
    <field name="identityKey" id="1" type="key"/>
    <field name="signature" id="2" type="signature" description="By the identity key, of the sender's static Noise key"/>
    <field name="sessionId" id="3" type="int32" description="What to put in the Head of datagrams to the sender"/>
  </sbe:message>

  <!-- Inside a Sealed -->

  <sbe:message name="Bare" id="20"
               description="KEEP_ALIVE, GOODBYE, VOUCHER_REQUEST, DISPLACED, FULL, or PACKET followed by a packet of the match">
    <field name="kind" id="1" type="MessageKind"/>
  </sbe:message>

  <sbe:message name="Probe" id="21" description="PROBE, and the PROBE_ECHO that returns by the same route">
    <field name="kind" id="1" type="MessageKind"/>
    <field name="token" id="2" type="int64"/>
    <field name="isDeaf" id="3" type="uint8" description="1 if the sender has stopped hearing the receiver"/>
  </sbe:message>

  <sbe:message name="Envelope" id="23"
               description="FORWARD to a name and FORWARDED from one, followed by a datagram; INTRODUCE me to a name">
    <field name="kind" id="1" type="MessageKind"/>
    <field name="name" id="2" type="name"/>
  </sbe:message>

  <sbe:message name="Introduction" id="24" description="Where a forwarder sees another peer; sent to both at once">
    <field name="kind" id="1" type="MessageKind"/>
    <field name="name" id="2" type="name"/>
    <field name="address" id="3" type="ipAddress"/>
    <field name="port" id="4" type="uint16" description="0 on a game's own network, where the peer's id follows in ASCII"/>
  </sbe:message>

  <sbe:message name="EnterRoom" id="25" description="Repeated for as long as a peer uses a relay">
    <field name="kind" id="1" type="MessageKind"/>
    <field name="room" id="2" type="key" description="The SHA-256 of the room's name"/>
    <field name="role" id="3" type="Role"/>
  </sbe:message>

  <sbe:message name="RoomStatus" id="26">
    <field name="kind" id="1" type="MessageKind"/>
    <field name="admission" id="2" type="Admission"/>
    <field name="hasContact" id="3" type="uint8"/>
    <field name="contact" id="4" type="key" description="A peer of the room's match, for one that is LOOKING or WATCHING"/>
  </sbe:message>

  <sbe:message name="Inquiry" id="27" description="A guest asks whom it has reached">
    <field name="kind" id="1" type="MessageKind"/>
    <field name="pin" id="2" type="pin" description="Of the guest's invitation, or zeros"/>
  </sbe:message>

  <sbe:message name="Affiliation" id="28" description="Answers an Inquiry">
    <field name="kind" id="1" type="MessageKind"/>
    <field name="party" id="2" type="party"/>
    <field name="isListed" id="3" type="uint8" description="1 if the first host lets searches find the match"/>
    <field name="takesNewcomers" id="4" type="uint8"/>
    <field name="salt" id="5" type="salt" description="For an invited guest to hand on to callers with the password"/>
    <field name="voucherKey" id="6" type="key" description="The pinned key or the guest's own; zeros for no voucher"/>
    <field name="voucher" id="7" type="signature"/>
  </sbe:message>

  <sbe:message name="Voucher" id="29" description="Answers a member's VOUCHER_REQUEST">
    <field name="kind" id="1" type="MessageKind"/>
    <field name="signature" id="2" type="signature" description="By the sender, of the party and the member's key"/>
  </sbe:message>

  <sbe:message name="Twin" id="30"
               description="Between two processes with one identity: FOR_TWIN to a node that knows both, then FROM_TWIN">
    <field name="kind" id="1" type="MessageKind"/>
    <field name="isReplaced" id="2" type="uint8" description="0: a run states its age. 1: a younger one repeats that"/>
    <field name="run" id="3" type="int64"/>
    <field name="ageNs" id="4" type="int64"/>
    <field name="party" id="5" type="party"/>
    <field name="room" id="6" type="int32" description="The start of its relay room's hash, or 0"/>
    <field name="signature" id="7" type="signature" description="By the identity key, of the five fields before"/>
  </sbe:message>

  <!-- Inside the match's packets, which take it for opaque bytes -->

  <sbe:message name="Whereabouts" id="40" description="Where one node sees another, for a third that is to meet it">
    <field name="witness" id="1" type="name" description="Of the node that sees it there"/>
    <field name="address" id="2" type="ipAddress"/>
    <field name="port" id="3" type="uint16" description="0 on a game's own network, where the peer's id follows in ASCII"/>
  </sbe:message>
</sbe:messageSchema>
