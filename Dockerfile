FROM maven:3.9-eclipse-temurin-17 AS build
WORKDIR /source
COPY . .
RUN mvn --batch-mode --quiet --projects app --also-make -Dmaven.test.skip=true package

FROM eclipse-temurin:25-jre
COPY --from=build /source/app/target/fetchcache.jar /opt/fetchcache/fetchcache.jar
USER 10001:10001
# The server refuses to start on this address without OMNIFEED_API_KEY.
ENV OMNIFEED_LISTEN_ADDR=0.0.0.0:8080
# glibc would keep freed memory in up to eight arenas for each processor.
ENV MALLOC_ARENA_MAX=2
# This user has no home folder. To keep a disk cache, mount a volume and name it here.
ENV OMNIFEED_CACHE_DIR=off
EXPOSE 8080
# The image has bash but no HTTP client.
HEALTHCHECK --interval=10s --timeout=3s --start-period=20s \
  CMD ["bash", "-c", "exec 3<>/dev/tcp/127.0.0.1/8080 && printf 'GET /readyz HTTP/1.0\\r\\n\\r\\n' >&3 && grep -q ' 200 ' <&3"]
# The JVM writes its own warnings to standard output, where the mcp command speaks, unless told otherwise.
# In a small container it would choose a collector that never gives memory back. A server-class JVM has G1, which does.
ENTRYPOINT ["java", "-Xlog:disable", "-Xlog:all=warning:stderr", "-XX:+DisplayVMOutputToStderr", \
  "-XX:MaxRAMPercentage=60", "-XX:+ExitOnOutOfMemoryError", "-XX:+AlwaysActAsServerClassMachine", \
  "-XX:G1PeriodicGCInterval=30000", "-XX:MinHeapFreeRatio=20", "-XX:MaxHeapFreeRatio=40", \
  "-XX:TrimNativeHeapInterval=5000", "-jar", "/opt/fetchcache/fetchcache.jar"]
CMD ["serve"]
