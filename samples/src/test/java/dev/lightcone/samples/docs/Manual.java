package dev.lightcone.samples.docs;

import static java.util.stream.Collectors.joining;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/** The manual's blocks of code, each with the file that it quotes, whole lines at a time. */
record Manual(List<Excerpt> excerpts) {
    private static final Pattern BLOCK = Pattern.compile("(?ms)^```(\\w+)\\n(.*?)^```$");
    private static final Map<String, String> EXTENSIONS =
            Map.of("java", ".java", "xml", ".xml", "kotlin", ".kts", "sh", ".sh");

    /** Besides Java, which counts on every page, the languages in which a page may only quote the recipes. */
    private static final Map<String, Set<String>> RECIPE_LANGUAGES =
            Map.of("README.md", Set.of("xml", "kotlin"), "shipping.md", EXTENSIONS.keySet());

    record Excerpt(String page, String text, Optional<Path> source) {}

    static Manual in(Path repository) throws IOException {
        Map<Path, String> sources = sources(repository);
        List<Path> pages = new ArrayList<>(files(repository.resolve("docs"), ".md"));
        pages.add(repository.resolve("README.md"));
        List<Excerpt> excerpts = new ArrayList<>();
        for (Path file : pages) {
            String page = file.getFileName().toString();
            for (var block : BLOCK.matcher(unindented(file)).results().toList()) {
                String language = block.group(1);
                if (language.equals("java")
                        || RECIPE_LANGUAGES.getOrDefault(page, Set.of()).contains(language)) {
                    String text = "\n" + block.group(2);
                    Optional<Path> source = sources.keySet().stream()
                            .filter(path -> path.toString().endsWith(EXTENSIONS.get(language)))
                            .filter(path -> sources.get(path).contains(text))
                            .findFirst();
                    excerpts.add(new Excerpt(page, text, source));
                }
            }
        }
        return new Manual(excerpts);
    }

    List<String> inventedBlocks() {
        return excerpts.stream()
                .filter(excerpt -> excerpt.source.isEmpty())
                .map(excerpt -> excerpt.page + ":" + excerpt.text)
                .toList();
    }

    List<Path> quotedJavaSources() {
        return excerpts.stream()
                .flatMap(excerpt -> excerpt.source.stream())
                .filter(source -> source.toString().endsWith(".java"))
                .distinct()
                .toList();
    }

    /** Returns the modules' Java and the recipes, with the samples first: they may share lines with other files. */
    private static Map<Path, String> sources(Path repository) throws IOException {
        List<Path> paths = new ArrayList<>();
        try (Stream<Path> modules = Files.list(repository)) {
            for (Path module : modules.toList()) {
                paths.addAll(files(module.resolve("src"), ".java"));
            }
        }
        for (String extension : EXTENSIONS.values()) {
            paths.addAll(files(repository.resolve("samples/shipping"), extension));
        }
        Map<Path, String> sources = new TreeMap<>(Comparator.reverseOrder());
        for (Path path : paths) {
            sources.put(path, unindented(path));
        }
        return sources;
    }

    private static List<Path> files(Path folder, String extension) throws IOException {
        if (!Files.isDirectory(folder)) {
            return List.of();
        }
        try (Stream<Path> files = Files.walk(folder)) {
            return files.filter(file -> file.toString().endsWith(extension)).toList();
        }
    }

    private static String unindented(Path file) throws IOException {
        return Files.readAllLines(file).stream().map(String::strip).collect(joining("\n", "\n", "\n"));
    }
}
