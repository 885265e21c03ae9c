package dev.lightcone.samples.docs;

import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import com.tngtech.archunit.core.domain.JavaClass;
import com.tngtech.archunit.core.domain.JavaModifier;
import com.tngtech.archunit.core.importer.ClassFileImporter;
import com.tngtech.archunit.core.importer.ImportOption;
import dev.lightcone.LightconeException;
import dev.lightcone.MatchException;
import dev.lightcone.replay.Replay;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** A game may import whole packages, on a Java that has gained names since 17. */
class WildcardImportsTest {
    /** Spares the one import that must stay single. A quoted file may have it, outside what the manual shows. */
    private static final Pattern SINGLE_IMPORT =
            Pattern.compile("(?m)^(import (?:dev\\.lightcone|java)(?:\\.[a-z]+)*\\.)(?!MatchException;)[A-Z]\\w*;");

    private static final Pattern AMBIGUITY = Pattern.compile("compiler\\.err\\.ref\\.ambiguous: (\\w+),");

    @TempDir
    Path folder;

    @Test
    void theManualsExamplesCompileOnJava25() throws Exception {
        Manual manual = Manual.in(Path.of(".."));
        assertThat(manual.excerpts()).noneMatch(excerpt -> excerpt.text().contains("MatchException"));
        List<String> sources = new ArrayList<>();
        for (Path source : manual.quotedJavaSources()) {
            // A recipe's module declaration imports nothing, and would make one module of all the rest.
            if (!source.endsWith("module-info.java")) {
                String wild = SINGLE_IMPORT.matcher(Files.readString(source)).replaceAll("$1*;");
                sources.add(write(source.getFileName().toString(), wild));
            }
        }

        compile(sources, 0);

        assertThat(folder.resolve("Meadow.java")).content().contains("import dev.lightcone.*;", "import java.nio.*;");
        assertThat(folder.resolve("classes/dev/lightcone/samples/docs/Meadow.class"))
                .exists();
    }

    @Test
    void noPublicNameButMatchExceptionClashesOnJava25() throws Exception {
        List<JavaClass> types = new ClassFileImporter()
                        .withImportOption(ImportOption.Predefined.DO_NOT_INCLUDE_TESTS)
                        .withImportOption(
                                location -> !location.contains("/internal/") && !location.contains("/samples/"))
                        .importPackages("dev.lightcone")
                        .stream()
                        .filter(type ->
                                type.isTopLevelClass() && type.getModifiers().contains(JavaModifier.PUBLIC))
                        .toList();
        String imports = Stream.concat(
                        Stream.of("java.util", "java.util.function", "java.io", "java.nio", "java.time"),
                        types.stream().map(JavaClass::getPackageName).distinct())
                .map(name -> "import " + name + ".*;\n")
                .collect(joining());
        String uses = types.stream()
                .map(type -> type.getSimpleName() + " a" + type.getSimpleName() + ";\n")
                .collect(joining());
        String source = write("Names.java", imports + "class Names {\n" + uses + "}\n");

        assertThat(uses).contains("LightconeException ", "Lightcone ", "Fixed ", "Replay ", "SimulatedNetwork ");
        assertThat(AMBIGUITY.matcher(compile(List.of(source), 1)).results())
                .extracting(ambiguity -> ambiguity.group(1))
                .containsExactly("MatchException");
    }

    @Test
    void aFailureCanBeCaughtByEitherName() {
        assertThatThrownBy(() -> Replay.readSetup(folder.resolve("missing.lcr")))
                .isInstanceOf(LightconeException.class)
                .isInstanceOf(MatchException.class);
    }

    private String write(String name, String source) throws IOException {
        return Files.writeString(folder.resolve(name), source).toString();
    }

    private String compile(List<String> sources, int status) throws IOException, InterruptedException {
        List<String> arguments = new ArrayList<>(List.of(
                "-proc:none", "-XDrawDiagnostics", "-d", "classes", "-cp", System.getProperty("java.class.path")));
        // The transport's tests hold the example of hosting, and their helpers aren't on this class path.
        Path helpers = Path.of("../p2p-transport/src/test/java").toAbsolutePath();
        arguments.addAll(List.of("-sourcepath", helpers.toString()));
        arguments.addAll(sources);
        return Jdk.JAVA_25.run(folder, "javac", arguments, status);
    }
}
