<?xml version="1.0" encoding="UTF-8"?>
<!--
  What two peers exchange once their checkpoints' hashes differ. The message follows a messageHeader.

  It is never stored: a report holds bare checkpoints and a replay. So it may change freely, with wire.xml's version.
-->
<sbe:messageSchema xmlns:sbe="http://fixprotocol.io/2016/sbe" package="dev.lightcone.internal.codecs.desync"
                   id="22" version="1" byteOrder="littleEndian">
  <types>
    <composite name="messageHeader">
      <type name="blockLength" primitiveType="uint16"/>
      <type name="templateId" primitiveType="uint16"/>
      <type name="schemaId" primitiveType="uint16"/>
      <type name="version" primitiveType="uint16"/>
    </composite>
    <composite name="bytes32">
      <type name="length" primitiveType="uint32" maxValue="1073741824"/>
      <type name="varData" primitiveType="uint8" length="0"/>
    </composite>
  </types>

  <sbe:message name="Evidence" id="1">
    <field name="tick" id="1" type="int64" description="Of the checkpoint"/>
    <field name="actors" id="2" type="int32" description="0 for a plain game, which has no checksums"/>
    <data name="checksums" id="3" type="bytes32"
          description="An int32 per actor, after each of the last ticks before the checkpoint, oldest tick first"/>
    <data name="state" id="4" type="bytes32" description="The checkpoint"/>
  </sbe:message>
</sbe:messageSchema>
