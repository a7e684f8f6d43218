<?xml version="1.0" encoding="UTF-8"?>
<!-- Hosts scan every jar under plugins/ at start-up, except in folders named lib. -->
<component xmlns="http://maven.apache.org/ASSEMBLY-COMPONENT/2.2.0">
  <files>
    <file>
      <source>../LICENSE</source>
    </file>
    <file>
      <source>../engine-bridge/worker/target/kettle-pig-worker-${project.version}.jar</source>
      <outputDirectory>worker/lib</outputDirectory>
    </file>
    <file>
      <source>src/zips/extra-jars.txt</source>
      <outputDirectory>worker/extra/lib</outputDirectory>
      <destName>README.txt</destName>
    </file>
  </files>
  <fileSets>
    <fileSet>
      <directory>../engine-bridge/worker/target/lib</directory>
      <outputDirectory>worker/lib</outputDirectory>
    </fileSet>
    <fileSet>
      <directory>../docs</directory>
      <outputDirectory>docs</outputDirectory>
    </fileSet>
  </fileSets>
</component>
