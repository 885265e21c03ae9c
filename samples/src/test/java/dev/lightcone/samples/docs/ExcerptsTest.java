package dev.lightcone.samples.docs;

import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Keeps the manual's code compiling: it may only quote the sources, whole lines at a time. */
class ExcerptsTest {
    private static final Pattern JAVA_BLOCK = Pattern.compile("(?ms)^```java\\n(.*?)^```$");

    @Test
    void everyJavaBlockInTheManualIsAnExcerptOfASource() throws IOException {
        Path repository = Path.of("..");

        assertThat(repository.resolve("docs/first-game.md")).exists();
        assertThat(inventedBlocks(repository)).isEmpty();
    }

    @Test
    void aBlockThatDiffersInMoreThanIndentationIsNamed(@TempDir Path repository) throws IOException {
        Path sources = Files.createDirectories(repository.resolve("module/src"));
        Files.writeString(sources.resolve("A.java"), "class A {\r\n    int a;\r\n    int b;\r\n    int c;\r\n}\r\n");
        Files.writeString(repository.resolve("README.md"), "```java\nint a;\nint c;\n```\n");
        Path docs = Files.createDirectory(repository.resolve("docs"));
        Files.writeString(docs.resolve("page.md"), "```java\nint a;\n  int b;\n```\ntext\n```java\nb;\n```\n");

        assertThat(inventedBlocks(repository))
                .containsExactlyInAnyOrder("README.md:\nint a;\nint c;\n", "page.md:\nb;\n");
    }

    private static List<String> inventedBlocks(Path repository) throws IOException {
        List<String> sources = new ArrayList<>();
        List<Path> pages = new ArrayList<>(files(repository.resolve("docs"), ".md"));
        try (Stream<Path> entries = Files.list(repository)) {
            for (Path entry : entries.toList()) {
                if (entry.endsWith("README.md")) {
                    pages.add(entry);
                } else if (Files.isDirectory(entry.resolve("src"))) {
                    for (Path source : files(entry.resolve("src"), ".java")) {
                        sources.add(unindented(source));
                    }
                }
            }
        }
        List<String> invented = new ArrayList<>();
        for (Path page : pages) {
            JAVA_BLOCK
                    .matcher(unindented(page))
                    .results()
                    .map(block -> "\n" + block.group(1))
                    .filter(block -> sources.stream().noneMatch(source -> source.contains(block)))
                    .forEach(block -> invented.add(page.getFileName() + ":" + block));
        }
        return invented;
    }

    private static List<Path> files(Path folder, String extension) throws IOException {
        try (Stream<Path> files = Files.walk(folder)) {
            return files.filter(file -> file.toString().endsWith(extension)).toList();
        }
    }

    private static String unindented(Path file) throws IOException {
        return Files.readAllLines(file).stream().map(String::strip).collect(joining("\n", "\n", "\n"));
    }
}
