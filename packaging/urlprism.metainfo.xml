<?xml version="1.0" encoding="UTF-8"?>
<component type="desktop-application">
  <id>urlprism</id>
  <name>urlprism</name>
  <summary>See inside a URL</summary>
  <metadata_license>MIT</metadata_license>
  <project_license>MIT</project_license>
  <developer_name>The urlprism authors</developer_name>
  <description>
    <p>
      Paste a URL or any text, and see what every byte is and how it got that way. urlprism
      works offline and never opens the URLs that it inspects.
    </p>
    <ul>
      <li>Follow a character through every layer of percent-encoding, down to its UTF-8 bits</li>
      <li>Split a URL into its parts, and edit them</li>
      <li>Find what is wrong with a URL, a curl command or a log, and fix it in one click</li>
      <li>See which redirect in a HAR file damaged a value</li>
      <li>Trace how a value changed between sender and receiver</li>
      <li>Teach encoding with lessons, practice, worksheets and slides</li>
      <li>See where encoders and standards disagree</li>
      <li>Compare two URLs part by part, or build one from fields</li>
    </ul>
  </description>
  <launchable type="desktop-id">urlprism.desktop</launchable>
  <provides>
    <binary>urlprism</binary>
    <binary>urlprism-gui</binary>
  </provides>
  <releases>
    <release version="1.1.0" date="2026-12-31"/>
  </releases>
  <content_rating type="oars-1.1"/>
</component>
