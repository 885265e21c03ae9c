package dev.lightcone.net.internal;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.lightcone.MatchException;
import java.net.InetAddress;
import java.net.UnknownHostException;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class HostAndPortTest {
    @ParameterizedTest
    @CsvSource(
            delimiter = '|',
            value = {
                "203.0.113.7:9000|203.0.113.7:9000",
                "203.0.113.7|203.0.113.7:7777",
                "'  example.org : 9000\t'|example.org:9000",
                "'\u00a0example.org\u200b'|example.org:7777",
                "My_PC|My_PC:7777",
                "m\u00fcnchen.example|xn--mnchen-3ya.example:7777",
                "[2001:db8::7]:9000|[2001:db8::7]:9000",
                "[ ::1 ]|[::1]:7777",
                "2001:db8::7|[2001:db8::7]:7777",
                "[fe80::1%eth0]:1|[fe80::1%eth0]:1"
            })
    void addressesWorkAsPeopleTypeThem(String typed, String meant) {
        assertThat(HostAndPort.parse(typed)).hasToString(meant);
    }

    @ParameterizedTest
    @CsvSource(
            delimiter = '|',
            value = {
                "' '|host is missing",
                ":7777|host is missing",
                "7777|four numbers",
                "192.168.1|four numbers",
                "192.168.1.256|four numbers",
                "192.168.1.010|four numbers",
                "example.org:|port must be",
                "example.org:0|port must be",
                "example.org:65536|port must be",
                "example.org:http|port must be",
                "example.org 7777|not a valid name",
                "udp://example.org|scheme",
                "[::1|IPv6",
                "[::1]7777|IPv6",
                "203.0.113.7:77:77|IPv6"
            })
    void aMalformedAddressSaysWhatIsWrong(String typed, String why) {
        assertThatThrownBy(() -> HostAndPort.parse(typed))
                .isInstanceOf(IllegalArgumentException.class)
                .hasMessageContaining(why);
    }

    @Test
    void anUnknownNameIsAMatchException() {
        HostAndPort.Resolver nobody = host -> {
            throw new UnknownHostException(host);
        };

        assertThatThrownBy(() -> HostAndPort.parse("typo.example").resolve(nobody))
                .isInstanceOf(MatchException.class)
                .hasMessageContaining("Can't find the host \"typo.example\"");
    }

    @ParameterizedTest
    @ValueSource(strings = {"0.0.0.0", "[::]", "224.0.0.1"})
    void anAddressOfNoSingleMachineIsRefused(String typed) {
        assertThatThrownBy(() -> HostAndPort.parse(typed).resolve(InetAddress::getAllByName))
                .hasMessageContaining("not the address of one machine");
    }
}
