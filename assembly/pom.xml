<?xml version="1.0" encoding="UTF-8"?>
<project xmlns="http://maven.apache.org/POM/4.0.0">
  <modelVersion>4.0.0</modelVersion>
  <parent>
    <groupId>org.kettlepig</groupId>
    <artifactId>kettle-pig-parent</artifactId>
    <version>0.1.0</version>
    <relativePath>../pom.xml</relativePath>
  </parent>

  <artifactId>kettle-pig-assembly</artifactId>
  <description>The zips, and tests of them in Kettle and Hop</description>

  <properties>
    <maven.compiler.release>17</maven.compiler.release>
    <maven.install.skip>true</maven.install.skip>
  </properties>

  <dependencies>
    <!-- Only for the order of the build: the zips take each module's jars from its target/lib. -->
    <dependency>
      <groupId>org.kettlepig</groupId>
      <artifactId>kettle-pig-worker</artifactId>
      <version>${project.version}</version>
      <type>pom</type>
      <scope>provided</scope>
      <exclusions>
        <exclusion>
          <groupId>*</groupId>
          <artifactId>*</artifactId>
        </exclusion>
      </exclusions>
    </dependency>
    <dependency>
      <groupId>org.kettlepig</groupId>
      <artifactId>kettle-pig-kettle</artifactId>
      <version>${project.version}</version>
      <type>pom</type>
      <scope>provided</scope>
      <exclusions>
        <exclusion>
          <groupId>*</groupId>
          <artifactId>*</artifactId>
        </exclusion>
      </exclusions>
    </dependency>
    <dependency>
      <groupId>org.kettlepig</groupId>
      <artifactId>kettle-pig-hop</artifactId>
      <version>${project.version}</version>
      <type>pom</type>
      <scope>provided</scope>
      <exclusions>
        <exclusion>
          <groupId>*</groupId>
          <artifactId>*</artifactId>
        </exclusion>
      </exclusions>
    </dependency>

    <dependency>
      <groupId>org.kettlepig</groupId>
      <artifactId>kettle-pig-test-support</artifactId>
    </dependency>
    <dependency>
      <groupId>org.kettlepig</groupId>
      <artifactId>kettle-pig-embedded-hop</artifactId>
      <version>${project.version}</version>
      <scope>test</scope>
    </dependency>
    <dependency>
      <groupId>org.ow2.asm</groupId>
      <artifactId>asm-tree</artifactId>
      <version>9.11.1</version>
      <scope>test</scope>
    </dependency>
  </dependencies>

  <build>
    <plugins>
      <plugin>
        <artifactId>maven-jar-plugin</artifactId>
        <configuration>
          <skipIfEmpty>true</skipIfEmpty>
        </configuration>
      </plugin>
      <plugin>
        <artifactId>maven-assembly-plugin</artifactId>
        <configuration>
          <appendAssemblyId>false</appendAssemblyId>
          <attach>false</attach>
          <recompressZippedFiles>false</recompressZippedFiles>
        </configuration>
        <executions>
          <execution>
            <id>kettle</id>
            <phase>package</phase>
            <goals>
              <goal>single</goal>
            </goals>
            <configuration>
              <finalName>kettle-pig-${project.version}</finalName>
              <descriptors>src/zips/kettle.xml</descriptors>
            </configuration>
          </execution>
          <execution>
            <id>hop</id>
            <phase>package</phase>
            <goals>
              <goal>single</goal>
            </goals>
            <configuration>
              <finalName>hop-pig-${project.version}</finalName>
              <descriptors>src/zips/hop.xml</descriptors>
            </configuration>
          </execution>
        </executions>
      </plugin>
      <!-- Samples and tests run from the real zips. -->
      <plugin>
        <artifactId>maven-antrun-plugin</artifactId>
        <version>3.2.0</version>
        <executions>
          <execution>
            <id>unpack</id>
            <phase>package</phase>
            <goals>
              <goal>run</goal>
            </goals>
            <configuration>
              <target>
                <delete dir="target/unpacked"/>
                <unzip src="target/kettle-pig-${project.version}.zip" dest="target/unpacked"/>
                <unzip src="target/hop-pig-${project.version}.zip" dest="target/unpacked"/>
                <!-- Ant drops file modes. PackageIT checks them in the zip. -->
                <chmod dir="target/unpacked" includes="*/bin/kettle-pig" perm="755"/>
              </target>
            </configuration>
          </execution>
        </executions>
      </plugin>
      <plugin>
        <artifactId>maven-failsafe-plugin</artifactId>
        <executions>
          <execution>
            <goals>
              <goal>integration-test</goal>
              <goal>verify</goal>
            </goals>
          </execution>
        </executions>
      </plugin>
    </plugins>
  </build>
</project>
