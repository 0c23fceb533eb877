<?xml version="1.0" encoding="UTF-8"?>
<component type="desktop-application">
  <id>local.tenon.Editor</id>
  <name>Tenon</name>
  <summary>Join and shape tables of data</summary>
  <summary xml:lang="zh_CN">连接和整理数据表</summary>
  <description>
    <p>
      Drop CSV, JSON, Parquet or Excel files on a canvas, wire up joins, and see at once what matched, what did not,
      and why. The pipeline is Apache Beam YAML. It runs on a parallel local engine, and exports to a file for a cluster.
    </p>
  </description>
  <metadata_license>CC0-1.0</metadata_license>
  <project_license>Apache-2.0</project_license>
  <launchable type="desktop-id">tenon-editor.desktop</launchable>
  <provides>
    <binary>tenon</binary>
    <binary>tenon-editor</binary>
  </provides>
  <content_rating type="oars-1.1"/>
</component>
