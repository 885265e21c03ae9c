package dev.lightcone.net;

import static org.assertj.core.api.Assertions.assertThat;

import dev.lightcone.Match;
import dev.lightcone.MatchListener;
import dev.lightcone.Rules;
import dev.lightcone.internal.codecs.transport.DatagramKind;
import dev.lightcone.internal.codecs.transport.GreetingEncoder;
import java.io.IOException;
import java.net.InetSocketAddress;
import java.nio.ByteBuffer;
import java.nio.channels.DatagramChannel;
import java.nio.file.Path;
import org.agrona.concurrent.UnsafeBuffer;
import org.junit.jupiter.api.condition.EnabledOnOs;
import org.junit.jupiter.api.condition.OS;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** A host and a relay on a machine that really has several addresses, in a network namespace of its own. */
@EnabledOnOs(OS.LINUX)
class SeveralAddressesTest {
    @ParameterizedTest
    @CsvSource({"127.0.0.1, 127.0.0.2, 127.0.0.3", "fd00::1, fd00::2, fd00::3"})
    void theAddressThatWasDialledAnswersEvenIfItCameAfterTheStart(
            String caller, String early, String late, @TempDir Path folder) throws Exception {
        String script = "ip link set lo up && ip address replace %s dev lo && ip address add %s dev lo";
        ChildJvm jvm = ChildJvm.inNamespace("net", script.formatted(caller, early), folder);

        assertThat(jvm.run(Machine.class, caller, early, late))
                .filteredOn(line -> line.startsWith("answered"))
                .containsExactly("answered by " + early, "answered by " + late);
    }

    static final class Machine {
        private static final int HOST_PORT = 7777;

        private Machine() {}

        public static void main(String[] args) throws IOException, InterruptedException {
            try (Match<Tally> host = Lightcone.host(HOST_PORT, Rules.realTime("tally/1", 60), Tally::new);
                    Relay relay = Relay.open(0)) {
                for (int i = 1; i < args.length; i++) {
                    new ProcessBuilder("ip", "address", "replace", args[i], "dev", "lo")
                            .start()
                            .waitFor();
                    dial(args[0], new InetSocketAddress(args[i], HOST_PORT), () -> host.poll(MatchListener.NONE));
                    dial(args[0], new InetSocketAddress(args[i], relay.port()), relay::poll);
                    System.out.println("answered by " + args[i]);
                }
            }
        }

        /** Like a firewall, a connected socket lets in only what comes from the address that it sends to. */
        private static void dial(String from, InetSocketAddress to, Runnable poll)
                throws IOException, InterruptedException {
            byte[] hello = new byte[100];
            new GreetingEncoder().wrap(new UnsafeBuffer(hello), 0).head().kind(DatagramKind.HELLO);
            try (DatagramChannel channel = DatagramChannel.open()) {
                channel.bind(new InetSocketAddress(from, 0)).connect(to).configureBlocking(false);
                while (channel.read(ByteBuffer.allocate(hello.length)) == 0) {
                    channel.write(ByteBuffer.wrap(hello));
                    Thread.sleep(5);
                    poll.run();
                }
            }
        }
    }
}
