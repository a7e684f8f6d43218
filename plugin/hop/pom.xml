<?xml version="1.0" encoding="UTF-8"?>
<project xmlns="http://maven.apache.org/POM/4.0.0">
  <modelVersion>4.0.0</modelVersion>
  <parent>
    <groupId>org.kettlepig</groupId>
    <artifactId>kettle-pig-parent</artifactId>
    <version>0.1.0</version>
    <relativePath>../../pom.xml</relativePath>
  </parent>

  <artifactId>kettle-pig-hop</artifactId>
  <description>The same entry as an Apache Hop action</description>

  <properties>
    <maven.compiler.release>17</maven.compiler.release>
    <stage.skip>false</stage.skip>
  </properties>

  <dependencies>
    <dependency>
      <groupId>org.kettlepig</groupId>
      <artifactId>kettle-pig-client</artifactId>
    </dependency>
    <dependency>
      <groupId>org.apache.hop</groupId>
      <artifactId>hop-core</artifactId>
      <version>${hop.version}</version>
      <scope>provided</scope>
    </dependency>
    <dependency>
      <groupId>org.apache.hop</groupId>
      <artifactId>hop-engine</artifactId>
      <version>${hop.version}</version>
      <scope>provided</scope>
    </dependency>
  </dependencies>

  <build>
    <resources>
      <resource>
        <directory>src/main/resources</directory>
      </resource>
      <resource>
        <directory>..</directory>
        <includes>
          <include>pig.svg</include>
        </includes>
      </resource>
    </resources>
    <plugins>
      <!-- Hop finds plugins through this index, in the format of the Jandex that it ships. -->
      <plugin>
        <groupId>io.smallrye</groupId>
        <artifactId>jandex-maven-plugin</artifactId>
        <version>3.2.2</version>
        <executions>
          <execution>
            <goals>
              <goal>jandex</goal>
            </goals>
          </execution>
        </executions>
      </plugin>
      <plugin>
        <artifactId>maven-enforcer-plugin</artifactId>
        <executions>
          <execution>
            <id>hosts-own</id>
            <goals>
              <goal>enforce</goal>
            </goals>
            <configuration>
              <rules>
                <bannedDependencies>
                  <message>Hop supplies its API, SWT and VFS, and the action knows nothing of Kettle.</message>
                  <excludes>
                    <exclude>org.apache.hop:*:*:*:compile</exclude>
                    <exclude>org.eclipse.platform:*:*:*:compile</exclude>
                    <exclude>org.apache.commons:commons-vfs2:*:*:compile</exclude>
                    <exclude>org.kettlepig:kettle-api</exclude>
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
