<?xml version="1.0" encoding="UTF-8"?>
<project xmlns="http://maven.apache.org/POM/4.0.0">
  <modelVersion>4.0.0</modelVersion>
  <parent>
    <groupId>org.kettlepig</groupId>
    <artifactId>kettle-pig-parent</artifactId>
    <version>0.1.0</version>
    <relativePath>../../pom.xml</relativePath>
  </parent>

  <artifactId>kettle-pig-benchmarks</artifactId>
  <description>Times the unpacked zip beside stock Pig; never shipped</description>

  <dependencies>
    <!-- Only for the order of the build. -->
    <dependency>
      <groupId>org.kettlepig</groupId>
      <artifactId>kettle-pig-assembly</artifactId>
      <version>${project.version}</version>
      <type>pom</type>
      <scope>provided</scope>
    </dependency>
    <dependency>
      <groupId>org.kettlepig</groupId>
      <artifactId>kettle-pig-test-cluster</artifactId>
      <version>${project.version}</version>
    </dependency>
  </dependencies>
</project>
