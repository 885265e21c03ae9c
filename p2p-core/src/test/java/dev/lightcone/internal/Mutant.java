package dev.lightcone.internal;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.InputStream;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Map;
import javax.tools.ToolProvider;

/** Loads the library and its tests a second time, with one class compiled from changed source. */
public final class Mutant extends ClassLoader {
    private static final String PACKAGE = "dev.lightcone.";

    private final Path directory;

    /** Each text to replace must stand exactly once in the source. */
    public Mutant(Class<?> original, Map<String, String> replacements, Path directory) throws IOException {
        super(Mutant.class.getClassLoader());
        this.directory = directory;
        String source = Files.readString(Path.of("src/main/java", pathOf(original.getName()) + ".java"));
        for (Map.Entry<String, String> replacement : replacements.entrySet()) {
            assertThat(source).containsOnlyOnce(replacement.getKey());
            source = source.replace(replacement.getKey(), replacement.getValue());
        }
        compile(Files.writeString(directory.resolve(original.getSimpleName() + ".java"), source));
    }

    private void compile(Path file) {
        ByteArrayOutputStream errors = new ByteArrayOutputStream();
        String classPath = System.getProperty("java.class.path");
        int status = ToolProvider.getSystemJavaCompiler()
                .run(null, null, errors, "-proc:none", "-cp", classPath, "-d", directory.toString(), file.toString());
        assertThat(status).as(errors.toString(StandardCharsets.UTF_8)).isZero();
    }

    @Override
    protected Class<?> loadClass(String name, boolean resolve) throws ClassNotFoundException {
        if (!name.startsWith(PACKAGE)) {
            return super.loadClass(name, resolve);
        }
        Class<?> loaded = findLoadedClass(name);
        return loaded != null ? loaded : findClass(name);
    }

    @Override
    protected Class<?> findClass(String name) throws ClassNotFoundException {
        String file = pathOf(name) + ".class";
        Path changed = directory.resolve(file);
        try (InputStream in = Files.exists(changed) ? Files.newInputStream(changed) : getResourceAsStream(file)) {
            if (in == null) {
                throw new ClassNotFoundException(name);
            }
            byte[] bytes = in.readAllBytes();
            return defineClass(name, bytes, 0, bytes.length);
        } catch (IOException e) {
            throw new ClassNotFoundException(name, e);
        }
    }

    private static String pathOf(String className) {
        return className.replace('.', '/');
    }
}
