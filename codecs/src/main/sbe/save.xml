<?xml version="1.0" encoding="UTF-8"?>
<!--
  A saved match: the eight ASCII bytes "LCSAVEGM", a message header, one SavedMatch, and the SHA-256 of all that.

  The schema's version is the file's format version. A reader refuses a version above its own, and reads every
  earlier one: see "Changing a format" in docs/replay-format.md.
-->
<sbe:messageSchema xmlns:sbe="http://fixprotocol.io/2016/sbe" package="dev.lightcone.internal.codecs.save"
                   id="24" version="1" byteOrder="littleEndian">
  <types>
    <composite name="messageHeader">
      <type name="blockLength" primitiveType="uint16"/>
      <type name="templateId" primitiveType="uint16"/>
      <type name="schemaId" primitiveType="uint16"/>
      <type name="version" primitiveType="uint16"/>
    </composite>
    <composite name="groupSizeEncoding">
      <type name="blockLength" primitiveType="uint16"/>
      <type name="numInGroup" primitiveType="uint16"/>
    </composite>
    <composite name="bytes32">
      <type name="length" primitiveType="uint32" maxValue="1073741824"/>
      <type name="varData" primitiveType="uint8" length="0"/>
    </composite>
    <type name="key" primitiveType="uint8" length="32"/>
  </types>

  <sbe:message name="SavedMatch" id="1">
    <field name="tick" id="1" type="int64" description="How many ticks the state has completed"/>
    <field name="saver" id="2" type="uint8" description="The seat of the peer that saved"/>
    <group name="owners" id="3" description="Of the seats that have one, by seat">
      <field name="seat" id="4" type="uint8"/>
      <field name="key" id="5" type="key"/>
      <field name="receipt" id="6" type="int64" description="By which the owner knows the state again; 0 for none"/>
      <data name="profile" id="7" type="bytes32" description="As setup.xml lays it out"/>
    </group>
    <group name="banned" id="8">
      <field name="key" id="9" type="key"/>
    </group>
    <data name="setup" id="10" type="bytes32" description="As setup.xml lays it out"/>
    <data name="state" id="11" type="bytes32" description="A checkpoint"/>
  </sbe:message>
</sbe:messageSchema>
