<!-- Names the jars that Verify.java runs with. Releases from 1.86 on have no Picnic. -->
<project xmlns="http://maven.apache.org/POM/4.0.0">
  <modelVersion>4.0.0</modelVersion>
  <groupId>picnic</groupId>
  <artifactId>bouncycastle-check</artifactId>
  <version>0</version>
  <dependencies>
    <dependency>
      <groupId>org.bouncycastle</groupId>
      <artifactId>bcprov-jdk18on</artifactId>
      <version>1.85.2</version>
    </dependency>
  </dependencies>
</project>
