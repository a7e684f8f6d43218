<?xml version="1.0" encoding="UTF-8"?>
<project xmlns="http://maven.apache.org/POM/4.0.0">
  <modelVersion>4.0.0</modelVersion>
  <parent>
    <groupId>org.kettlepig</groupId>
    <artifactId>kettle-pig-parent</artifactId>
    <version>0.2.0</version>
    <relativePath>../../pom.xml</relativePath>
  </parent>

  <artifactId>pig-patched</artifactId>
  <name>Apache Pig and piggybank, with the changes that NOTICE lists</name>
  <description>Pig and piggybank in one jar, which works with current releases of Avro and Guava, and with zstd and LZ4</description>
  <url>https://pig.apache.org</url>

  <properties>
    <maven.compiler.release>8</maven.compiler.release>
    <avro.version>1.11.5</avro.version>
    <tests.excluded/>
  </properties>

  <dependencies>
    <dependency>
      <groupId>org.apache.pig</groupId>
      <artifactId>pig</artifactId>
      <version>${pig.version}</version>
      <scope>provided</scope>
      <exclusions>
        <exclusion>
          <groupId>*</groupId>
          <artifactId>*</artifactId>
        </exclusion>
      </exclusions>
    </dependency>
    <!-- None was published with Pig 0.18. -->
    <dependency>
      <groupId>org.apache.pig</groupId>
      <artifactId>piggybank</artifactId>
      <version>0.17.0</version>
      <scope>provided</scope>
      <exclusions>
        <exclusion>
          <groupId>*</groupId>
          <artifactId>*</artifactId>
        </exclusion>
      </exclusions>
    </dependency>
    <dependency>
      <groupId>org.ow2.asm</groupId>
      <artifactId>asm-commons</artifactId>
      <version>9.9</version>
      <scope>provided</scope>
    </dependency>
    <dependency>
      <groupId>org.apache.hadoop</groupId>
      <artifactId>hadoop-client</artifactId>
      <version>${hadoop.version}</version>
      <scope>provided</scope>
    </dependency>
    <dependency>
      <groupId>org.python</groupId>
      <artifactId>jython-standalone</artifactId>
      <version>2.7.4</version>
      <scope>provided</scope>
    </dependency>

    <!-- These go to clusters, so each is the last that runs on Java 8. -->
    <dependency>
      <groupId>org.apache.avro</groupId>
      <artifactId>avro</artifactId>
      <version>${avro.version}</version>
      <exclusions>
        <!-- Hadoop brings Jackson, whose jars must be of one release. -->
        <exclusion>
          <groupId>com.fasterxml.jackson.core</groupId>
          <artifactId>*</artifactId>
        </exclusion>
      </exclusions>
    </dependency>
    <dependency>
      <groupId>org.apache.avro</groupId>
      <artifactId>avro-mapred</artifactId>
      <version>${avro.version}</version>
      <scope>runtime</scope>
      <exclusions>
        <exclusion>
          <groupId>*</groupId>
          <artifactId>*</artifactId>
        </exclusion>
      </exclusions>
    </dependency>
    <dependency>
      <groupId>org.codehaus.jackson</groupId>
      <artifactId>jackson-mapper-asl</artifactId>
      <version>1.9.13</version>
    </dependency>
    <dependency>
      <groupId>org.apache.commons</groupId>
      <artifactId>commons-compress</artifactId>
      <version>1.28.0</version>
    </dependency>
    <dependency>
      <groupId>org.tukaani</groupId>
      <artifactId>xz</artifactId>
      <version>1.10</version>
      <scope>runtime</scope>
    </dependency>
    <dependency>
      <groupId>com.github.luben</groupId>
      <artifactId>zstd-jni</artifactId>
      <version>1.5.7-28</version>
    </dependency>
    <dependency>
      <groupId>at.yawk.lz4</groupId>
      <artifactId>lz4-java</artifactId>
      <version>1.14.1</version>
    </dependency>
  </dependencies>

  <build>
    <sourceDirectory>src/added/java</sourceDirectory>
    <resources>
      <resource>
        <directory>src/added/resources</directory>
      </resource>
    </resources>
    <plugins>
      <plugin>
        <artifactId>maven-compiler-plugin</artifactId>
        <configuration>
          <!-- The jar is never made without these classes. -->
          <skipMain>false</skipMain>
        </configuration>
      </plugin>
      <plugin>
        <artifactId>maven-antrun-plugin</artifactId>
        <executions>
          <execution>
            <phase>process-classes</phase>
            <goals>
              <goal>run</goal>
            </goals>
            <configuration>
              <target xmlns:unless="ant:unless">
                <property name="pig" value="${org.apache.pig:pig:jar}"/>
                <condition property="done">
                  <and>
                    <uptodate targetfile="${project.build.directory}/MANIFEST.MF">
                      <srcfiles dir="${project.basedir}" includes="pom.xml,src/build/*"/>
                    </uptodate>
                    <available file="${project.build.outputDirectory}/org/apache/pig/Main.class"/>
                  </and>
                </condition>
                <exec executable="${java.home}/bin/java" failonerror="true" unless:set="done">
                  <arg value="-cp"/>
                  <arg path="${org.ow2.asm:asm:jar}:${org.ow2.asm:asm-commons:jar}"/>
                  <arg file="src/build/PatchPig.java"/>
                  <arg file="${project.build.outputDirectory}"/>
                  <arg file="${pig}"/>
                  <arg file="${org.apache.pig:piggybank:jar}"/>
                </exec>
                <!-- Pig reads its version from the manifest. -->
                <copy tofile="${project.build.directory}/MANIFEST.MF" overwrite="true" unless:set="done">
                  <zipentry zipfile="${pig}" name="META-INF/MANIFEST.MF"/>
                </copy>
              </target>
            </configuration>
          </execution>
        </executions>
      </plugin>
      <plugin>
        <artifactId>maven-jar-plugin</artifactId>
        <executions>
          <!-- Early, because Pig must be in a jar even for `mvn test`. -->
          <execution>
            <id>default-jar</id>
            <phase>generate-test-sources</phase>
            <configuration>
              <archive>
                <manifestFile>${project.build.directory}/MANIFEST.MF</manifestFile>
                <manifest>
                  <addDefaultImplementationEntries>false</addDefaultImplementationEntries>
                </manifest>
              </archive>
            </configuration>
          </execution>
        </executions>
      </plugin>
    </plugins>
  </build>
</project>
