<?xml version="1.0" encoding="UTF-8"?>
<assembly xmlns="http://maven.apache.org/ASSEMBLY/2.2.0">
  <id>hop</id>
  <formats>
    <format>zip</format>
  </formats>
  <baseDirectory>hop-pig</baseDirectory>
  <componentDescriptors>
    <componentDescriptor>shared.xml</componentDescriptor>
  </componentDescriptors>
  <files>
    <!-- Hop looks for plugins outside lib/, and adds the lib/ beside one to its class path. -->
    <file>
      <source>../plugin/hop/target/kettle-pig-hop-${project.version}.jar</source>
      <destName>kettle-pig-hop.jar</destName>
    </file>
  </files>
  <fileSets>
    <fileSet>
      <directory>../plugin/hop/target/lib</directory>
      <outputDirectory>lib</outputDirectory>
    </fileSet>
  </fileSets>
</assembly>
