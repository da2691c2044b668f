<?xml version="1.0" encoding="UTF-8"?>
<project xmlns="http://maven.apache.org/POM/4.0.0"
         xmlns:xsi="http://www.w3.org/2001/XMLSchema-instance"
         xsi:schemaLocation="http://maven.apache.org/POM/4.0.0 https://maven.apache.org/xsd/maven-4.0.0.xsd">
  <modelVersion>4.0.0</modelVersion>

  <parent>
    <groupId>io.fetchcache</groupId>
    <artifactId>fetchcache</artifactId>
    <version>0.1.0</version>
  </parent>

  <artifactId>it-tests</artifactId>
  <description>Tests of the packaged product, and the architecture rules applied to it.</description>

  <properties>
    <module.name>io.fetchcache.it</module.name>
    <maven.javadoc.skip>true</maven.javadoc.skip>
    <maven.source.skip>true</maven.source.skip>
    <maven.install.skip>true</maven.install.skip>
    <skipTests>false</skipTests>
  </properties>

  <dependencies>
    <dependency>
      <groupId>io.fetchcache</groupId>
      <artifactId>app</artifactId>
      <scope>test</scope>
    </dependency>
    <dependency>
      <groupId>io.fetchcache</groupId>
      <artifactId>arch-rules</artifactId>
      <scope>test</scope>
    </dependency>
    <dependency>
      <groupId>io.fetchcache</groupId>
      <artifactId>test-support</artifactId>
      <scope>test</scope>
    </dependency>
    <dependency>
      <groupId>org.testcontainers</groupId>
      <artifactId>testcontainers</artifactId>
      <scope>test</scope>
    </dependency>
  </dependencies>

  <build>
    <plugins>
      <plugin>
        <artifactId>maven-failsafe-plugin</artifactId>
        <configuration>
          <!-- Failsafe no longer follows -DskipTests by itself. -->
          <skipITs>${skipTests}</skipITs>
          <failIfNoSpecifiedTests>false</failIfNoSpecifiedTests>
          <systemPropertyVariables>
            <fetchcache.root>${project.basedir}/..</fetchcache.root>
            <junit.jupiter.execution.timeout.default>240s</junit.jupiter.execution.timeout.default>
          </systemPropertyVariables>
        </configuration>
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
