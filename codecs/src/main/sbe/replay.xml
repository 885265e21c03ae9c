<?xml version="1.0" encoding="UTF-8"?>
<!--
  A replay file: one FileHeader, then records. A record is a Frame and the message that it names, with no
  messageHeader, since the file states its version once. The first record is a Start.

  Every version that was released must stay readable: see "Changing a format" in docs/replay-format.md. FileHeader
  and Frame never change, since they lead to everything else.
-->
<sbe:messageSchema xmlns:sbe="http://fixprotocol.io/2016/sbe" package="dev.lightcone.internal.codecs.replay"
                   id="21" version="5" byteOrder="littleEndian">
  <types>
    <composite name="messageHeader">
      <type name="blockLength" primitiveType="uint16"/>
      <type name="templateId" primitiveType="uint16"/>
      <type name="schemaId" primitiveType="uint16"/>
      <type name="version" primitiveType="uint16"/>
    </composite>
    <composite name="groupSizeEncoding">
      <type name="blockLength" primitiveType="uint8"/>
      <type name="numInGroup" primitiveType="uint8"/>
    </composite>
    <composite name="bytes16">
      <type name="length" primitiveType="uint16"/>
      <type name="varData" primitiveType="uint8" length="0"/>
    </composite>
    <composite name="bytes32">
      <type name="length" primitiveType="uint32" maxValue="1073741824"/>
      <type name="varData" primitiveType="uint8" length="0"/>
    </composite>
    <enum name="Absence" encodingType="uint8" description="As in Turn.Presence">
      <validValue name="FREE">0</validValue>
      <validValue name="ABSENT">1</validValue>
      <validValue name="LEFT">2</validValue>
      <validValue name="EVICTED">3</validValue>
    </enum>
  </types>

  <sbe:message name="FileHeader" id="100">
    <field name="magic" id="1" type="int64" description="0x89 L C R CR LF 0x1A LF, which text conversions break"/>
    <field name="version" id="2" type="uint16"/>
  </sbe:message>

  <sbe:message name="Frame" id="101">
    <field name="length" id="1" type="int32" description="Of the message"/>
    <field name="templateId" id="2" type="uint16"/>
    <field name="frameCheck" id="3" type="uint16"
           description="NOT of the XOR of the three 16-bit words before it: tells a damaged length from a cut file"/>
    <field name="crc" id="4" type="int32"
           description="CRC-32C of the message, XOR the frame's offset in the file: a lost record is noticed too"/>
  </sbe:message>

  <sbe:message name="Start" id="1" description="The match stands at tick 0, with every seat absent">
    <data name="setup" id="1" type="bytes32" description="By setup.xml"/>
  </sbe:message>

  <sbe:message name="Tick" id="2" description="The next tick. A seat that isn't listed does as in the tick before">
    <group name="changes" id="1">
      <field name="seat" id="2" type="uint8"/>
      <data name="action" id="3" type="bytes16" description="By action.xml; empty if the seat is absent"/>
    </group>
  </sbe:message>

  <sbe:message name="Verdict" id="3" description="Why a seat's presence changed. Only for display">
    <field name="tick" id="1" type="int64"/>
    <field name="seat" id="2" type="uint8"/>
    <field name="present" id="3" type="uint8" description="0 or 1"/>
    <data name="reason" id="4" type="bytes16" description="UTF-8"/>
  </sbe:message>

  <sbe:message name="Hash" id="4">
    <field name="tick" id="1" type="int64"/>
    <data name="hash" id="2" type="bytes16" description="SHA-256 of the checkpoint at the start of the tick"/>
  </sbe:message>

  <sbe:message name="Restore" id="5"
               description="The peer loaded a checkpoint. What was recorded from its tick on is void; all seats are absent">
    <field name="tick" id="1" type="int64"/>
    <data name="state" id="2" type="bytes32"/>
  </sbe:message>

  <sbe:message name="End" id="6"
               description="The last record but for a Signature. In a signed file, what was recorded from its tick on is void">
    <field name="tick" id="1" type="int64"/>
    <data name="hash" id="2" type="bytes16" description="As in Hash; empty if the peer had no final state"/>
  </sbe:message>

  <sbe:message name="Seat" id="7" sinceVersion="2"
               description="Holds from the next Tick on. After a Start or a Restore: ABSENT, with the setup's profile">
    <field name="seat" id="1" type="uint8"/>
    <field name="absence" id="2" type="Absence" description="How the seat is absent in a tick without an action"/>
    <data name="profile" id="3" type="bytes16" description="By setup.xml; empty for the one in the setup"/>
  </sbe:message>

  <sbe:message name="Owner" id="8" sinceVersion="5" description="Who plays a seat from a tick on. Counts once signed">
    <field name="tick" id="1" type="int64"/>
    <field name="seat" id="2" type="uint8"/>
    <data name="key" id="3" type="bytes16" description="An Ed25519 public key"/>
  </sbe:message>

  <sbe:message name="Signature" id="9" sinceVersion="5" description="Vouches for all bytes before its Frame">
    <data name="key" id="1" type="bytes16" description="An Ed25519 public key, the same throughout a file"/>
    <data name="signature" id="2" type="bytes16"
          description="Of the ASCII text 'lightcone replay', a zero byte, and the SHA-256 of those bytes"/>
  </sbe:message>
</sbe:messageSchema>
