package dev.lightcone.samples.docs;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Keeps the manual's code compiling: it may only quote the sources, whole lines at a time. */
class ExcerptsTest {

    @Test
    void theManualOnlyQuotesTheSourcesAndTheRecipes() throws IOException {
        Path repository = Path.of("..");

        assertThat(repository.resolve("docs/shipping.md")).exists();
        assertThat(Manual.in(repository).inventedBlocks()).isEmpty();
    }

    @Test
    void aBlockThatDiffersInMoreThanIndentationIsNamed(@TempDir Path repository) throws IOException {
        Path sources = Files.createDirectories(repository.resolve("module/src"));
        Files.writeString(sources.resolve("A.java"), "class A {\r\n    int a;\r\n    int b;\r\n    int c;\r\n}\r\n");
        Files.writeString(repository.resolve("README.md"), "```java\nint a;\nint c;\n```\n");
        Path docs = Files.createDirectory(repository.resolve("docs"));
        Files.writeString(docs.resolve("page.md"), "```java\nint a;\n  int b;\n```\ntext\n```java\nb;\n```\n");

        assertThat(Manual.in(repository).inventedBlocks())
                .containsExactlyInAnyOrder("README.md:\nint a;\nint c;\n", "page.md:\nb;\n");
    }

    @Test
    void aBuildFileOrScriptThatNoRecipeHoldsIsNamed(@TempDir Path repository) throws IOException {
        Path recipes = Files.createDirectories(repository.resolve("samples/shipping"));
        Files.writeString(recipes.resolve("pom.xml"), "<a/>\n");
        Files.writeString(recipes.resolve("image.sh"), "jlink\n");
        Files.writeString(
                repository.resolve("README.md"), "```xml\n<a/>\n```\n```kotlin\njlink\n```\n```sh\nls\n```\n");
        Path docs = Files.createDirectory(repository.resolve("docs"));
        Files.writeString(docs.resolve("shipping.md"), "```sh\njlink\n```\n```sh\nls\n```\n```xml\n<b/>\n```\n");

        assertThat(Manual.in(repository).inventedBlocks())
                .containsExactlyInAnyOrder("README.md:\njlink\n", "shipping.md:\nls\n", "shipping.md:\n<b/>\n");
    }
}
