package dev.lightcone.samples.api;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Set;
import javax.tools.ToolProvider;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** Compiles a type as released and as changed, and sees what the guard makes of the change. */
class ApiTest {
    @TempDir
    Path folder;

    @ParameterizedTest(name = "{0} -> {1}")
    @CsvSource(delimiter = '|', textBlock = """
            # Types
            public class A { public class B {} }         | public class A {}                     | A.B: public class
            public class A {}                            | class A {}                            | A: public class
            public class A { public class B {} }         | public class A { protected class B {} } | A.B: public class
            public class A { public static class B {} }  | public class A { public class B {} }  | public static class
            public interface A {}                        | public abstract class A {}            | public interface
            public class A {}                            | public final class A {}               | can be extended
            public class A {}                            | public abstract class A {}            | is concrete
            public class A {}     | public sealed class A {} final class B extends A {}          | can be extended
            public interface A {} | public sealed interface A {} record B() implements A {}      | can be extended
            public class A<T> {}                         | public class A<T, U> {}               | class<T extends
            public class A<T> {}                         | public class A<T extends Number> {}   | class<T extends
            public class A extends Exception {}          | public class A extends Error {}       | java.lang.Exception
            public class A implements Cloneable {}       | public class A {}                     | java.lang.Cloneable
            public interface A extends List<Long> {}     | public interface A extends List<Byte> {} | List<java.lang.Long>
            public class A extends B {} class B implements Cloneable {} | public class A {}      | java.lang.Cloneable
            public class A extends B {} class B { public int x; } | public class A {}            | int x
            # Enums and records
            public enum A { X, Y }                       | public enum A { X }                   | value 1 is Y
            public enum A { X, Y }                       | public enum A { Y, X }                | value 0 is X
            public enum A { X, Y }                       | public enum A { X, Z, Y }             | value 1 is Y
            public record A(int x, int y) {}             | public record A(int y, int x) {}      | record(int x, int y)
            public record A(int x) {}                    | public record A(long x) {}            | record(int x)
            public record A() {} | public record A(int x) { public A() { this(0); } }            | record()
            # What games implement
            public interface A {}                        | public interface A { void m(); }      | abstract m()
            public interface A {}                        | public interface A extends Runnable {} | abstract run()
            public interface A { default void m() {} }   | public interface A { void m(); }      | abstract m()
            public interface A { void m(); }             | public interface A { default void m() {} } | can be a lambda
            public abstract class A {}            | public abstract class A { abstract void m(); } | abstract m()
            public @interface A {}                       | public @interface A { int m(); }      | abstract m()
            """)
    void aBreakOfATypeIsNamed(String released, String changed, String named) throws IOException {
        assertThat(breaks(released, changed, Set.of())).anyMatch(line -> line.contains(named));
    }

    @ParameterizedTest(name = "{0} -> {1}")
    @CsvSource(delimiter = '|', textBlock = """
            # Methods
            public void m() {}                    | ''                                     | void m()
            protected void m() {}                 | void m() {}                            | protected void m()
            public void m() {}                    | protected void m() {}                  | public void m()
            public void m(int x) {}               | public void m(long x) {}               | m(int)
            public void m() {}                    | public int m() { return 0; }           | void m()
            public void m(int... x) {}            | public void m(int[] x) {}              | m(int...)
            public void m() {}                    | public static void m() {}              | public void m()
            public static void m() {}             | public void m() {}                     | public static void m()
            public void m() {}                    | public final void m() {}               | redefine m()
            public void m(List<Long> x) {}        | public void m(List<Byte> x) {}         | List<java.lang.Long>
            public void m(List<? super A> x) {}   | public void m(List<? extends A> x) {}  | ? super p.A
            public <T> void m(T x) {}             | public <T extends A> void m(T x) {}    | void m(T)
            public void m() {}                    | public void m() throws Exception {}    | void m()
            public void m() throws Exception {}   | public void m() {}                     | throws java.lang.Exception
            # Constructors
            ''                                    | public A(int x) {}                     | public new()
            public A() {}                         | protected A() {}                       | public new()
            public A() {}                         | public A() throws Exception {}         | public new()
            # Fields
            public int x;                         | ''                                     | int x
            public int x;                         | protected int x;                       | public int x
            public int x;                         | public long x;                         | int x
            public int x;                         | public static int x;                   | public int x
            public A x;                           | public final A x = null;               | public p.A x
            public static final int X = 1;        | public static final int X = 2;         | X = 1
            public static final double X = 1;     | public static final double X = 2;      | X = 0x1.0p0
            public static final String X = "a";   | public static final String X = "b";    | X = a
            public static final int X = 1;        | public static final int X = Math.abs(1); | X = 1
            """)
    void aBreakOfAMemberIsNamed(String released, String changed, String named) throws IOException {
        assertThat(breaks("public class A { " + released + " }", "public class A { " + changed + " }", Set.of()))
                .anyMatch(line -> line.contains(named));
    }

    @Test
    void aMethodThatMovesToAGenericSupertypeNoLongerLinks() throws IOException {
        assertThat(breaks(
                        "public final class A { public void m(Long x) {} }",
                        "public final class A extends B<Long> {} class B<T> { public void m(T x) {} }",
                        Set.of()))
                .containsExactly("no longer true: p.A: public void m(java.lang.Long)");
    }

    @ParameterizedTest(name = "{0} -> {1}")
    @CsvSource(delimiter = '|', textBlock = """
            public class A {}                     | public class A { public int x; public void m() {} }
            public class A {}                     | public class A { public A() {} public A(int x) {} }
            public class A {}                     | public class A implements Cloneable {}
            public class A {}                     | public class A { public interface B { void m(); } }
            public class A { int x; class B {} }  | public class A {}
            public final class A {}               | public class A {}
            public class A { public void m() {} } | public class A extends B {} class B { public void m() {} }
            public class A { public A(int x) {} } | public class A { public A(int y) throws RuntimeException {} }
            public interface A { void m(); }      | public interface A { void m(); default void n() {} }
            public interface A { void m(); void n(); } | public interface A { void m(); default void n() {} }
            public enum A { X }                   | public enum A { X, Y {} }
            """)
    void aCompatibleChangePasses(String released, String changed) throws IOException {
        assertThat(breaks(released, changed, Set.of())).isEmpty();
    }

    @Test
    void anInterfaceThatOnlyTheLibraryImplementsMayGainMethodsButNotLoseThem() throws IOException {
        assertThat(breaks(
                        "public interface A { void kept(); void lost(); }",
                        "public interface A { void kept(); void gained(); }",
                        Set.of("p.A")))
                .containsExactly("no longer true: p.A: public void lost()");
    }

    @Test
    void onlyInternalPackagesAreLeftOut() throws IOException {
        assertThat(api("p.internal", "public class A {}").lines()).isEmpty();
        assertThat(api("p.internal.q", "public class A {}").lines()).isEmpty();
        assertThat(api("p.internals", "public class A {}").lines()).contains("p.internals.A: public class");
    }

    private List<String> breaks(String released, String changed, Set<String> implementedOnlyByTheLibrary)
            throws IOException {
        return api("p", released).breaksIn(api("p", changed), implementedOnlyByTheLibrary);
    }

    private Api api(String packageName, String source) throws IOException {
        Path classes = Files.createTempDirectory(folder, "classes");
        Path file = Files.writeString(
                folder.resolve("A.java"), "package " + packageName + "; import java.util.List; " + source);
        String output = classes.toString();
        int status = ToolProvider.getSystemJavaCompiler()
                .run(
                        null,
                        null,
                        null,
                        "-proc:none",
                        "--limit-modules=java.base",
                        "-cp",
                        output,
                        "-d",
                        output,
                        file.toString());
        assertThat(status).as("compiling %s", source).isZero();
        return ApiReader.read(classes, List.of());
    }
}
