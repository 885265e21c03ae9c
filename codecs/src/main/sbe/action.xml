<?xml version="1.0" encoding="UTF-8"?>
<!--
  One seat's action for one tick: an Action, then commandCount Commands, with no message headers.

  These bytes are what a commitment covers and what a replay stores, and they state no version of their own. A new
  field needs new versions of wire.xml and replay.xml, and reads as zero in older replays: see "Changing a format"
  in docs/replay-format.md.
-->
<sbe:messageSchema xmlns:sbe="http://fixprotocol.io/2016/sbe" package="dev.lightcone.internal.codecs.action"
                   id="1" version="1" byteOrder="littleEndian">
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
  </types>

  <sbe:message name="Action" id="1">
    <field name="viewLag" id="1" type="uint16"
           description="How long before this tick the moment was that the player saw, in 1/256 ticks"/>
    <field name="commandCount" id="2" type="uint8"/>
    <data name="input" id="3" type="bytes8" description="The held input"/>
  </sbe:message>

  <sbe:message name="Command" id="2">
    <data name="payload" id="1" type="bytes16"/>
  </sbe:message>
</sbe:messageSchema>
