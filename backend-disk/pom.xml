<?xml version="1.0" encoding="UTF-8"?>
<project xmlns="http://maven.apache.org/POM/4.0.0" xmlns:xsi="http://www.w3.org/2001/XMLSchema-instance" xsi:schemaLocation="http://maven.apache.org/POM/4.0.0 https://maven.apache.org/xsd/maven-4.0.0.xsd">
  <modelVersion>4.0.0</modelVersion>

  <parent>
    <groupId>io.fetchcache</groupId>
    <artifactId>fetchcache</artifactId>
    <version>0.1.0</version>
  </parent>

  <artifactId>backend-disk</artifactId>
  <description>A cache backend in a SQLite file, shared by the processes of one machine.</description>

  <properties>
    <module.name>io.fetchcache.backend.disk</module.name>
  </properties>

  <dependencies>
    <dependency>
      <groupId>io.fetchcache</groupId>
      <artifactId>cache-fleet</artifactId>
    </dependency>
    <dependency>
      <groupId>org.xerial</groupId>
      <artifactId>sqlite-jdbc</artifactId>
    </dependency>
    <dependency>
      <groupId>io.fetchcache</groupId>
      <artifactId>backend-contract</artifactId>
      <scope>test</scope>
    </dependency>
    <dependency>
      <groupId>io.fetchcache</groupId>
      <artifactId>backend-memory</artifactId>
      <scope>test</scope>
    </dependency>
    <dependency>
      <groupId>io.fetchcache</groupId>
      <artifactId>test-support</artifactId>
      <scope>test</scope>
    </dependency>
  </dependencies>
</project>
