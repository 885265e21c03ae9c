<?xml version="1.0" encoding="UTF-8"?>
<!--
  An identity file: the eight ASCII bytes "LCIDENTY", a message header and one IdentityFile.

  The schema's version is the file's format version. A reader refuses a version above its own, and reads every
  earlier one: see "Changing a format" in docs/replay-format.md.
-->
<sbe:messageSchema xmlns:sbe="http://fixprotocol.io/2016/sbe" package="dev.lightcone.internal.codecs.identity"
                   id="21" version="1" byteOrder="littleEndian">
  <types>
    <composite name="messageHeader">
      <type name="blockLength" primitiveType="uint16"/>
      <type name="templateId" primitiveType="uint16"/>
      <type name="schemaId" primitiveType="uint16"/>
      <type name="version" primitiveType="uint16"/>
    </composite>
    <type name="key" primitiveType="uint8" length="32"/>
  </types>

  <sbe:message name="IdentityFile" id="1">
    <field name="secretKey" id="1" type="key" description="The Ed25519 private key of RFC 8032"/>
    <field name="publicKey" id="2" type="key" description="Follows from the secret key, and so exposes damage to it"/>
  </sbe:message>
</sbe:messageSchema>
