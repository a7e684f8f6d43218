<?xml version="1.0" encoding="UTF-8"?>
<project xmlns="http://maven.apache.org/POM/4.0.0">
  <modelVersion>4.0.0</modelVersion>
  <parent>
    <groupId>org.kettlepig</groupId>
    <artifactId>kettle-pig-parent</artifactId>
    <version>0.2.0</version>
    <relativePath>../../pom.xml</relativePath>
  </parent>

  <artifactId>kettle-pig-client</artifactId>
  <description>What every host shares: settings, events, the outcome and the worker's launcher</description>

  <properties>
    <desugar.skip>false</desugar.skip>
    <!-- The marker for slow tests lives in a module that depends on this one. -->
    <tests.excluded/>
  </properties>

  <build>
    <plugins>
      <plugin>
        <artifactId>maven-antrun-plugin</artifactId>
        <executions>
          <execution>
            <id>serial-versions</id>
            <phase>process-classes</phase>
            <goals>
              <goal>run</goal>
            </goals>
            <configuration>
              <target>
                <exec executable="${java.home}/bin/java" failonerror="true">
                  <arg value="-XX:TieredStopAtLevel=1"/>
                  <arg value="-cp"/>
                  <arg pathref="maven.plugin.classpath"/>
                  <arg file="src/build/AddSerialVersions.java"/>
                  <arg file="${project.build.outputDirectory}"/>
                </exec>
              </target>
            </configuration>
          </execution>
        </executions>
      </plugin>
      <plugin>
        <artifactId>maven-enforcer-plugin</artifactId>
        <executions>
          <execution>
            <id>boundaries</id>
            <configuration>
              <rules>
                <bannedDependencies>
                  <message>The client is loaded into every host, so it needs only the JDK.</message>
                  <excludes>
                    <exclude>*:*:*:*:compile</exclude>
                    <exclude>*:*:*:*:runtime</exclude>
                  </excludes>
                </bannedDependencies>
              </rules>
            </configuration>
          </execution>
        </executions>
      </plugin>
    </plugins>
  </build>
</project>
