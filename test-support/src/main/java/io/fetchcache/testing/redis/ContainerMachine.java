package io.fetchcache.testing.redis;

import com.github.dockerjava.api.model.ExposedPort;
import com.github.dockerjava.api.model.PortBinding;
import com.github.dockerjava.api.model.Ports.Binding;
import io.fetchcache.testing.Ports;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.List;
import java.util.Objects;
import java.util.UUID;
import java.util.stream.Stream;
import org.testcontainers.containers.GenericContainer;
import org.testcontainers.images.builder.Transferable;
import org.testcontainers.utility.DockerImageName;

/**
 * Runs all servers in one container, which Testcontainers removes when this process ends. Its ports are published under
 * their own numbers, since Sentinels and Cluster nodes tell clients where to connect. So the engine must be local.
 */
final class ContainerMachine implements Machine {
    private static final String IMAGE = PROGRAM.contains("valkey") ? "valkey/valkey:8-alpine" : "redis:7.4-alpine";
    /** Enough that a port's turn comes again only long after its last server has gone. */
    private static final int PORTS = 100;

    private final Deque<Integer> ports = new ArrayDeque<>(
            Stream.generate(Ports::free).distinct().limit(PORTS).toList());
    private final GenericContainer<?> container = new GenericContainer<>(DockerImageName.parse(IMAGE));

    ContainerMachine() {
        List<PortBinding> bindings = ports.stream()
                .map(port -> new PortBinding(Binding.bindIpAndPort("127.0.0.1", port), ExposedPort.tcp(port)))
                .toList();
        container.withCreateContainerCmdModifier(create -> {
            create.withEntrypoint("tail").withCmd("-f", "/dev/null");
            create.withExposedPorts(
                    bindings.stream().map(PortBinding::getExposedPort).toList());
            // An init process, to reap the servers that tests kill.
            Objects.requireNonNull(create.getHostConfig())
                    .withPortBindings(bindings)
                    .withInit(true);
        });
        try {
            container.start();
        } catch (IllegalStateException e) {
            throw new IllegalStateException("These tests need " + PROGRAM + " on PATH, or a Docker engine.", e);
        }
    }

    @Override
    public synchronized int freePort() {
        int port = ports.removeFirst();
        ports.addLast(port);
        return port;
    }

    @Override
    public String listenConfiguration() {
        return "bind 0.0.0.0\nprotected-mode no";
    }

    @Override
    public String newFile(String name, String content) {
        String folder = "/tmp/" + UUID.randomUUID();
        shell("mkdir " + folder);
        container.copyFileToContainer(Transferable.of(content), folder + "/" + name);
        return folder + "/" + name;
    }

    @Override
    public long launch(String configurationFile, String... arguments) {
        String command = "cd $(dirname %s); %s %s %s >log 2>&1 </dev/null & echo $!"
                .formatted(configurationFile, PROGRAM, configurationFile, String.join(" ", arguments));
        return Long.parseLong(shell(command).strip());
    }

    @Override
    public String shell(String command) {
        try {
            return container.execInContainer("sh", "-c", command).getStdout();
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        } catch (InterruptedException e) {
            Thread.currentThread().interrupt();
            throw new IllegalStateException(e);
        }
    }
}
