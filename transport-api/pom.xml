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

  <artifactId>transport-api</artifactId>
  <description>What every transport shares: routes, replies and the arguments of a fetch.</description>

  <properties>
    <module.name>io.fetchcache.transport</module.name>
  </properties>

  <dependencies>
    <dependency>
      <groupId>io.fetchcache</groupId>
      <artifactId>domain</artifactId>
    </dependency>
    <dependency>
      <groupId>io.fetchcache</groupId>
      <artifactId>support</artifactId>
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
      <groupId>io.opentelemetry</groupId>
      <artifactId>opentelemetry-context</artifactId>
    </dependency>
  </dependencies>
</project>
