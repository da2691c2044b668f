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

  <artifactId>engine-browser</artifactId>
  <description>Renders pages in the Chrome, Chromium or Edge that is installed on the machine.</description>

  <properties>
    <module.name>io.fetchcache.engine.browser</module.name>
  </properties>

  <dependencies>
    <dependency>
      <groupId>io.fetchcache</groupId>
      <artifactId>engine-page</artifactId>
    </dependency>
    <dependency>
      <groupId>tools.jackson.core</groupId>
      <artifactId>jackson-databind</artifactId>
    </dependency>
    <dependency>
      <groupId>org.slf4j</groupId>
      <artifactId>slf4j-api</artifactId>
    </dependency>
    <dependency>
      <groupId>io.fetchcache</groupId>
      <artifactId>test-support</artifactId>
      <scope>test</scope>
    </dependency>
  </dependencies>
</project>
