<?xml version="1.0" encoding="UTF-8"?>
<project xmlns="http://maven.apache.org/POM/4.0.0">
  <modelVersion>4.0.0</modelVersion>
  <parent>
    <groupId>org.kettlepig</groupId>
    <artifactId>kettle-pig-parent</artifactId>
    <version>0.2.0</version>
    <relativePath>../../pom.xml</relativePath>
  </parent>

  <artifactId>kettle-pig-parquet</artifactId>
  <description>ParquetLoader and ParquetStorer</description>

  <properties>
    <maven.compiler.release>8</maven.compiler.release>
    <!-- Its tests are the worker's. -->
    <tests.excluded/>
  </properties>

  <dependencies>
    <dependency>
      <groupId>org.kettlepig</groupId>
      <artifactId>pig-patched</artifactId>
      <version>${project.version}</version>
    </dependency>
    <dependency>
      <groupId>org.apache.hadoop</groupId>
      <artifactId>hadoop-client</artifactId>
      <version>${hadoop.version}</version>
      <scope>provided</scope>
    </dependency>
    <dependency>
      <groupId>joda-time</groupId>
      <artifactId>joda-time</artifactId>
      <version>2.15.1</version>
      <scope>provided</scope>
    </dependency>
    <!-- For ParquetFormat, which only the engine loads. -->
    <dependency>
      <groupId>org.kettlepig</groupId>
      <artifactId>kettle-pig-local-engine</artifactId>
      <version>${project.version}</version>
      <scope>provided</scope>
      <exclusions>
        <exclusion>
          <groupId>*</groupId>
          <artifactId>*</artifactId>
        </exclusion>
      </exclusions>
    </dependency>
    <!-- The last that runs on Java 8. -->
    <dependency>
      <groupId>org.apache.parquet</groupId>
      <artifactId>parquet-hadoop</artifactId>
      <version>1.16.0</version>
    </dependency>
    <dependency>
      <groupId>org.xerial.snappy</groupId>
      <artifactId>snappy-java</artifactId>
      <version>1.1.10.12</version>
    </dependency>
    <!-- Parquet's own choice, 2.0.2, has a known vulnerability. -->
    <dependency>
      <groupId>io.airlift</groupId>
      <artifactId>aircompressor</artifactId>
      <version>2.0.3</version>
      <scope>runtime</scope>
    </dependency>
  </dependencies>
</project>
