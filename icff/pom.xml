<?xml version="1.0" encoding="UTF-8"?>
<project xmlns="http://maven.apache.org/POM/4.0.0">
  <modelVersion>4.0.0</modelVersion>
  <parent>
    <groupId>dev.abovo</groupId>
    <artifactId>abovo</artifactId>
    <version>0.1.0</version>
    <relativePath>../pom.xml</relativePath>
  </parent>
  <artifactId>abovo-icff</artifactId>
  <description>Indexed compressed flat files</description>
  <dependencies>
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
  </dependencies>
</project>
