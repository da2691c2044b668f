<configuration>
  <!-- These tests break Redis on purpose, and read the log through an appender of their own. -->
  <root level="WARN"/>
</configuration>
