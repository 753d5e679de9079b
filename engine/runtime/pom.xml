<?xml version="1.0" encoding="UTF-8"?>
<project xmlns="http://maven.apache.org/POM/4.0.0">
  <modelVersion>4.0.0</modelVersion>
  <parent>
    <groupId>dev.abovo</groupId>
    <artifactId>abovo</artifactId>
    <version>0.1.0</version>
    <relativePath>../../pom.xml</relativePath>
  </parent>
  <artifactId>abovo-runtime</artifactId>
  <description>Workers, morsels, ports and tracking</description>
  <dependencies>
    <dependency>
      <groupId>dev.abovo</groupId>
      <artifactId>abovo-formats</artifactId>
      <version>${project.version}</version>
    </dependency>
    <dependency>
      <groupId>dev.abovo</groupId>
      <artifactId>abovo-mfs</artifactId>
      <version>${project.version}</version>
    </dependency>
    <dependency>
      <groupId>dev.abovo</groupId>
      <artifactId>abovo-sort-merge</artifactId>
      <version>${project.version}</version>
    </dependency>
    <dependency>
      <groupId>org.hdrhistogram</groupId>
      <artifactId>HdrHistogram</artifactId>
      <version>2.2.2</version>
    </dependency>
  </dependencies>
</project>
