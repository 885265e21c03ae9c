<?xml version="1.0" encoding="UTF-8"?>
<!--
  What a lobby agrees on. Each message follows a messageHeader.

  Replays embed a Setup, so every version of this schema must stay readable: see "Changing a format" in
  docs/replay-format.md. Peers accept only the newest, so a new version needs a new version of wire.xml too.
-->
<sbe:messageSchema xmlns:sbe="http://fixprotocol.io/2016/sbe" package="dev.lightcone.internal.codecs.setup"
                   id="20" version="5" byteOrder="littleEndian">
  <types>
    <composite name="messageHeader">
      <type name="blockLength" primitiveType="uint16"/>
      <type name="templateId" primitiveType="uint16"/>
      <type name="schemaId" primitiveType="uint16"/>
      <type name="version" primitiveType="uint16"/>
    </composite>
    <composite name="bytes8">
      <type name="length" primitiveType="uint8"/>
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
    <enum name="ProtectionCode" encodingType="uint8">
      <validValue name="OPEN">0</validValue>
      <validValue name="SEALED">1</validValue>
      <validValue name="SIGNED">2</validValue>
    </enum>
    <enum name="KickCode" encodingType="uint8">
      <validValue name="NOBODY">0</validValue>
      <validValue name="VOTE">1</validValue>
      <validValue name="HOST">2</validValue>
    </enum>
  </types>

  <sbe:message name="Setup" id="1" description="Followed by one Profile per seat">
    <field name="seed" id="1" type="int64"/>
    <field name="lengthTicks" id="2" type="int64" description="0 if only the game ends the match"/>
    <field name="thinkTimeMs" id="3" type="int32" description="0 in a real-time match"/>
    <field name="horizonMs" id="4" type="int32"/>
    <field name="revealTimeoutMs" id="5" type="int32"/>
    <field name="checkpointIntervalMs" id="6" type="int32"/>
    <field name="rewindLimitMs" id="7" type="int32"/>
    <field name="pauseLimitMs" id="8" type="int32"/>
    <field name="removalLimit" id="9" type="uint16" description="Since version 2, 0 if there is none"/>
    <field name="inputDelayTicks" id="10" type="int16" description="-1 if it adapts"/>
    <field name="tickRate" id="11" type="uint8"/>
    <field name="seats" id="12" type="uint8"/>
    <field name="protection" id="13" type="ProtectionCode"/>
    <field name="predictionTicks" id="16" type="uint8" presence="optional" sinceVersion="3"/>
    <field name="kicks" id="17" type="KickCode" presence="optional" sinceVersion="4"/>
    <field name="spectators" id="18" type="uint16" presence="optional" sinceVersion="5"/>
    <field name="spectatorDelayMs" id="19" type="int32" presence="optional" sinceVersion="5"/>
    <data name="gameId" id="14" type="bytes8" description="UTF-8"/>
    <data name="settings" id="15" type="bytes32"/>
  </sbe:message>

  <sbe:message name="Profile" id="2">
    <field name="team" id="1" type="uint8"/>
    <data name="name" id="2" type="bytes8" description="UTF-8"/>
    <data name="gameData" id="3" type="bytes16"/>
  </sbe:message>
</sbe:messageSchema>
