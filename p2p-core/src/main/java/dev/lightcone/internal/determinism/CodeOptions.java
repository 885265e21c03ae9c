package dev.lightcone.internal.determinism;

import java.io.File;
import java.io.IOException;
import java.io.InputStream;
import java.lang.management.ManagementFactory;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** The launcher options that let another JVM find the code and the resources that this one has. */
final class CodeOptions {
    /** The launcher has rewritten each to this form, however it was typed. */
    private static final Pattern INHERITED =
            Pattern.compile("--(module-path|patch-module|add-(modules|reads|exports|opens))=.*|--enable-preview");

    private CodeOptions() {}

    /**
     * Returns the options, one argument each.
     *
     * @param copies the folder of {@link ClassCopies}, which hide any stale class files on the class path
     * @param gameLoader the loader of the game's factory
     */
    static List<String> of(Path copies, ClassLoader gameLoader) throws IOException {
        List<String> options =
                new ArrayList<>(ManagementFactory.getRuntimeMXBean().getInputArguments());
        options.removeIf(INHERITED.asMatchPredicate().negate());
        String mainModule = System.getProperty("jdk.module.main");
        if (mainModule != null) {
            options.add("--add-modules=" + mainModule);
        }
        String classPath = copies + File.pathSeparator + System.getProperty("java.class.path");
        Path sourceRoot = sourceRoot(gameLoader);
        options.add("--class-path=" + classPath + (sourceRoot == null ? "" : File.pathSeparator + sourceRoot));
        return options;
    }

    /** From Java 22 on, a program run from source has its source tree as resources, its own file among them. */
    private static @Nullable Path sourceRoot(ClassLoader gameLoader) throws IOException {
        String sourceFile = System.getProperty("jdk.launcher.sourcefile");
        if (sourceFile == null) {
            return null;
        }
        Path file = Path.of(sourceFile).toAbsolutePath().normalize();
        for (Path root = file.getParent(); root != null; root = root.getParent()) {
            String name = root.relativize(file).toString().replace(File.separatorChar, '/');
            try (InputStream source = gameLoader.getResourceAsStream(name)) {
                if (source != null) {
                    return root;
                }
            }
        }
        return null;
    }
}
