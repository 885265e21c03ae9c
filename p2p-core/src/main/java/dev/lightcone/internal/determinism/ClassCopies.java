package dev.lightcone.internal.determinism;

import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayDeque;
import java.util.Collection;
import java.util.Deque;
import java.util.HashSet;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * Puts in a folder those classes of a game that no path leads to, since a loader of their own holds them. That is so
 * for {@code java Game.java}, which compiles into memory.
 */
final class ClassCopies {
    private ClassCopies() {}

    /** Copies such classes among the roots, and in turn those that they mention. */
    static void write(Collection<Class<?>> roots, Path folder) throws IOException {
        Set<Class<?>> seen = new HashSet<>(roots);
        Deque<Class<?>> pending = new ArrayDeque<>(roots);
        while (!pending.isEmpty()) {
            Class<?> type = pending.remove();
            if (type.isArray() || isOnAPath(type)) {
                continue;
            }
            for (String name : ClassReferences.in(copy(type, folder))) {
                Class<?> mentioned = load(name, type.getClassLoader());
                if (mentioned != null && seen.add(mentioned)) {
                    pending.add(mentioned);
                }
            }
        }
    }

    private static boolean isOnAPath(Class<?> type) {
        ClassLoader loader = type.getClassLoader();
        return loader == null
                || loader.equals(ClassLoader.getPlatformClassLoader())
                || loader.equals(ClassLoader.getSystemClassLoader());
    }

    private static byte[] copy(Class<?> type, Path folder) throws IOException {
        String name = type.getName().replace('.', '/') + ".class";
        try (InputStream in = type.getResourceAsStream("/" + name)) {
            if (in == null) {
                throw new IOException("the loader of " + type.getName()
                        + " doesn't give out its class file; put the game on the class path");
            }
            byte[] classFile = in.readAllBytes();
            Path file = folder.resolve(name);
            Files.createDirectories(file.getParent());
            Files.write(file, classFile);
            return classFile;
        }
    }

    /** Loading is what makes the source launcher compile a further file. It runs no initializer. */
    private static @Nullable Class<?> load(String name, ClassLoader loader) {
        try {
            return Class.forName(name, false, loader);
        } catch (ClassNotFoundException | LinkageError missingHereToo) {
            return null;
        }
    }
}
