<?xml version="1.0" encoding="UTF-8"?>
<project xmlns="http://maven.apache.org/POM/4.0.0"
         xmlns:xsi="http://www.w3.org/2001/XMLSchema-instance"
         xsi:schemaLocation="http://maven.apache.org/POM/4.0.0 https://maven.apache.org/xsd/maven-4.0.0.xsd">
  <modelVersion>4.0.0</modelVersion>

  <!-- It has no parent, so that importing it sets the versions of fetchcache's own modules and of nothing else. -->
  <groupId>io.fetchcache</groupId>
  <artifactId>bom</artifactId>
  <version>0.1.0</version>
  <packaging>pom</packaging>
  <description>The versions of fetchcache's libraries.</description>

  <licenses>
    <license>
      <name>Apache-2.0</name>
      <url>https://www.apache.org/licenses/LICENSE-2.0</url>
    </license>
  </licenses>

  <dependencyManagement>
    <dependencies>
      <dependency>
        <groupId>io.fetchcache</groupId>
        <artifactId>domain</artifactId>
        <version>${project.version}</version>
      </dependency>
      <dependency>
        <groupId>io.fetchcache</groupId>
        <artifactId>cache-core</artifactId>
        <version>${project.version}</version>
      </dependency>
      <dependency>
        <groupId>io.fetchcache</groupId>
        <artifactId>backend-contract</artifactId>
        <version>${project.version}</version>
      </dependency>
      <dependency>
        <groupId>io.fetchcache</groupId>
        <artifactId>backend-memory</artifactId>
        <version>${project.version}</version>
      </dependency>
      <dependency>
        <groupId>io.fetchcache</groupId>
        <artifactId>backend-redis</artifactId>
        <version>${project.version}</version>
      </dependency>
      <dependency>
        <groupId>io.fetchcache</groupId>
        <artifactId>engine-core</artifactId>
        <version>${project.version}</version>
      </dependency>
      <dependency>
        <groupId>io.fetchcache</groupId>
        <artifactId>engine-page</artifactId>
        <version>${project.version}</version>
      </dependency>
      <dependency>
        <groupId>io.fetchcache</groupId>
        <artifactId>engine-threads</artifactId>
        <version>${project.version}</version>
      </dependency>
      <dependency>
        <groupId>io.fetchcache</groupId>
        <artifactId>adapter-mcp</artifactId>
        <version>${project.version}</version>
      </dependency>
      <dependency>
        <groupId>io.fetchcache</groupId>
        <artifactId>adapter-webui</artifactId>
        <version>${project.version}</version>
      </dependency>
      <dependency>
        <groupId>io.fetchcache</groupId>
        <artifactId>adapter-http</artifactId>
        <version>${project.version}</version>
      </dependency>
      <dependency>
        <groupId>io.fetchcache</groupId>
        <artifactId>arch-rules</artifactId>
        <version>${project.version}</version>
      </dependency>
    </dependencies>
  </dependencyManagement>
</project>
