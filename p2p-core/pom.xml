<?xml version="1.0" encoding="UTF-8"?>
<project xmlns="http://maven.apache.org/POM/4.0.0" xmlns:xsi="http://www.w3.org/2001/XMLSchema-instance"
         xsi:schemaLocation="http://maven.apache.org/POM/4.0.0 http://maven.apache.org/xsd/maven-4.0.0.xsd">
  <modelVersion>4.0.0</modelVersion>

  <parent>
    <groupId>dev.lightcone</groupId>
    <artifactId>lightcone-parent</artifactId>
    <version>1.1.0</version>
  </parent>

  <artifactId>p2p-core</artifactId>
  <description>The API, the protocol and the game kit, with no sockets, threads or wall clock</description>

  <properties>
    <skipTests>false</skipTests>
    <!-- .ci/run sets it, and runs these tests beside the others. -->
    <core.skipTests>${skipTests}</core.skipTests>
    <module.name>dev.lightcone.core</module.name>
  </properties>

  <dependencies>
    <dependency>
      <groupId>dev.lightcone</groupId>
      <artifactId>codecs</artifactId>
    </dependency>
    <dependency>
      <groupId>org.jspecify</groupId>
      <artifactId>jspecify</artifactId>
    </dependency>
    <dependency>
      <groupId>net.jqwik</groupId>
      <artifactId>jqwik</artifactId>
    </dependency>
    <dependency>
      <groupId>com.code-intelligence</groupId>
      <artifactId>jazzer-junit</artifactId>
    </dependency>
  </dependencies>

  <build>
    <plugins>
      <plugin>
        <!-- The tests play the cheats of the command line, which must stay out of the published jars. -->
        <artifactId>maven-compiler-plugin</artifactId>
        <executions>
          <execution>
            <id>default-testCompile</id>
            <configuration>
              <compileSourceRoots>
                <root>${project.build.testSourceDirectory}</root>
                <root>${project.basedir}/../samples/src/main/java/dev/lightcone/samples/misbehave</root>
              </compileSourceRoots>
              <testExcludes>
                <exclude>Misbehaviour.java</exclude>
              </testExcludes>
            </configuration>
          </execution>
        </executions>
      </plugin>
      <plugin>
        <!-- These tests run in virtual time, so they may share the cores. jqwik's file of failures can't be shared. -->
        <artifactId>maven-surefire-plugin</artifactId>
        <configuration>
          <skipTests>${core.skipTests}</skipTests>
          <forkCount>2</forkCount>
          <systemPropertyVariables>
            <jqwik.database>${project.build.directory}/jqwik-database-${surefire.forkNumber}</jqwik.database>
          </systemPropertyVariables>
        </configuration>
      </plugin>
      <plugin>
        <artifactId>maven-source-plugin</artifactId>
      </plugin>
      <plugin>
        <artifactId>maven-javadoc-plugin</artifactId>
      </plugin>
    </plugins>
  </build>
</project>
