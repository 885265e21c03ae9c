package dev.lightcone.net.internal.port.driver;

import static org.assertj.core.api.Assertions.assertThat;

import io.aeron.AeronVersion;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class AeronVersionsTest {
    @ParameterizedTest
    @CsvSource({
        "1.49.0,1.49.0,true",
        "1.51.1,1.51.1,true",
        "1.49.3,1.51.0,false",
        "1.52.0,1.52.0,false",
        "1.5.1,1.5.1,false"
    })
    void onlyAClientAndADriverOfOneKnownReleaseWillDo(String client, String driver, boolean isKnown) {
        assertThat(AeronVersions.areKnown(client, driver)).isEqualTo(isKnown);
    }

    @Test
    void theReleaseThatWeBuildWithIsKnown() {
        assertThat(AeronVersions.areKnown(AeronVersion.VERSION, AeronVersion.VERSION))
                .isTrue();
    }

    @Test
    void noOtherPackageNamesTheDriversClasses() throws IOException {
        try (Stream<Path> files = Files.walk(Path.of("src", "main", "java"))) {
            assertThat(files.filter(Files::isRegularFile))
                    .filteredOn(file -> !file.getParent().endsWith(Path.of("port", "driver")))
                    .isNotEmpty()
                    .allSatisfy(file -> assertThat(file).content().doesNotContain("io.aeron.driver"));
        }
    }
}
