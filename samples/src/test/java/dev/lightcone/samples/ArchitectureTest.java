package dev.lightcone.samples;

import static com.tngtech.archunit.base.DescribedPredicate.describe;
import static com.tngtech.archunit.core.domain.JavaClass.Predicates.resideInAnyPackage;
import static com.tngtech.archunit.core.domain.JavaModifier.PROTECTED;
import static com.tngtech.archunit.core.domain.JavaModifier.PUBLIC;
import static com.tngtech.archunit.lang.conditions.ArchConditions.accessTargetWhere;
import static com.tngtech.archunit.lang.conditions.ArchConditions.dependOnClassesThat;
import static com.tngtech.archunit.lang.syntax.ArchRuleDefinition.classes;
import static com.tngtech.archunit.lang.syntax.ArchRuleDefinition.noClasses;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import com.tngtech.archunit.core.domain.JavaClass;
import com.tngtech.archunit.core.domain.JavaClasses;
import com.tngtech.archunit.core.domain.JavaMember;
import com.tngtech.archunit.core.domain.JavaType;
import com.tngtech.archunit.core.importer.ClassFileImporter;
import com.tngtech.archunit.core.importer.ImportOption;
import com.tngtech.archunit.lang.ArchCondition;
import com.tngtech.archunit.lang.ConditionEvents;
import com.tngtech.archunit.lang.SimpleConditionEvent;
import dev.lightcone.internal.Storage;
import dev.lightcone.internal.link.PeerKey;
import java.net.DatagramSocket;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.concurrent.Executor;
import java.util.function.LongSupplier;
import java.util.function.Predicate;
import java.util.regex.Pattern;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.agrona.DirectBuffer;
import org.junit.jupiter.api.Test;

/** Who may depend on whom. It lives here because this module sees all the others. Each rule is also shown to fail. */
class ArchitectureTest {
    private static final JavaClasses PRODUCT = new ClassFileImporter()
            .withImportOption(ImportOption.Predefined.DO_NOT_INCLUDE_TESTS)
            .withImportOption(location -> !location.contains("/internal/codecs/"))
            .importPackages("dev.lightcone");

    private static final String[] API = {
        "dev.lightcone",
        "dev.lightcone.actor",
        "dev.lightcone.math",
        "dev.lightcone.replay",
        "dev.lightcone.testing",
        "dev.lightcone.net"
    };
    private static final String[] CORE = {
        "dev.lightcone",
        "dev.lightcone.actor",
        "dev.lightcone.math",
        "dev.lightcone.replay",
        "dev.lightcone.testing",
        "dev.lightcone.internal.."
    };

    /** Lowest first. A package may use only those of earlier lines, which also rules out cycles. */
    private static final List<List<String>> CORE_LAYERS = List.of(
            List.of("codecs"),
            List.of("link", "event", "setup", "space", "state", "time", "vote"),
            List.of("wire"),
            List.of("world"),
            List.of("roster", "prediction", "pose"),
            List.of("remote", "log", "replay", "save", "room"),
            List.of("pace", "lobby", "desync"),
            List.of("suspicion", "strict", "feed"),
            List.of("recovery", "verdict", "referee"),
            List.of("play", "exchange"),
            List.of("standing"),
            List.of("follow"),
            List.of("peer"),
            List.of("simulation", "determinism"),
            List.of("local"));

    private static final List<List<String>> TRANSPORT_LAYERS = List.of(
            List.of("crypto", "port", "invitation"),
            List.of("node", "check"),
            List.of("lan"),
            List.of("mesh", "relay", "referee"));

    private static final ArchCondition<JavaClass> USE_INTERNALS =
            dependOnClassesThat(resideInAnyPackage("dev.lightcone..internal.."));

    private static final ArchCondition<JavaClass> USE_SOCKETS = useTypes(
            "sockets", "java\\.net\\..*|java\\.nio\\.channels\\.\\w*(Socket|Datagram|Select)\\w*|io\\.aeron\\..*");

    private static final ArchCondition<JavaClass> USE_THREADS = useTypes(
            "threads or processes",
            "java\\.lang\\.(Thread|Process)\\w*|java\\.util\\.Timer|java\\.util\\.concurrent\\.(?!TimeUnit).*"
                    + "|org\\.agrona\\.concurrent\\.Agent\\w*");

    private static final ArchCondition<JavaClass> READ_THE_CLOCK = useMembers(
            "the wall clock",
            "java\\.lang\\.System\\.(nanoTime|currentTimeMillis)|java\\.time\\.(\\w+\\.now|(Clock|InstantSource)\\..*)"
                    + "|java\\.util\\.(Date|Calendar)\\..*|org\\.agrona\\.concurrent\\.(System|Offset)\\w*Clock\\..*");

    private static final ArchCondition<JavaClass> SHOW_ONLY_API_AND_JDK_TYPES =
            new ArchCondition<>("show only the API's and the JDK's types") {
                @Override
                public void check(JavaClass type, ConditionEvents events) {
                    typesShownBy(type)
                            .filter(shown -> !shown.isPrimitive()
                                    && !shown.getName().startsWith("java.")
                                    && !List.of(API).contains(shown.getPackageName()))
                            .forEach(shown -> events.add(
                                    SimpleConditionEvent.violated(type, type.getName() + " shows " + shown.getName())));
                }
            };

    @Test
    void samplesUseOnlyTheApiUnlessTheyCheat() {
        noClasses()
                .that()
                .resideInAPackage("dev.lightcone.samples..")
                .and()
                .resideOutsideOfPackage("dev.lightcone.samples.misbehave")
                .should(USE_INTERNALS)
                .check(PRODUCT);

        assertThat(offences(USE_INTERNALS)).contains("PeerKey");
    }

    @Test
    void theCoreOpensNoSockets() {
        noClasses().that().resideInAnyPackage(CORE).should(USE_SOCKETS).check(PRODUCT);

        assertThat(offences(USE_SOCKETS)).contains("DatagramSocket");
    }

    /** The exception: the determinism check starts a second JVM, and keeps an interrupt that ends its wait for it. */
    @Test
    void theCoreStartsNoThreadsOrProcesses() {
        noClasses()
                .that()
                .resideInAnyPackage(CORE)
                .and()
                .haveNameNotMatching("dev\\.lightcone\\.internal\\.determinism\\.(SecondJvm|Examination)")
                .should(USE_THREADS)
                .check(PRODUCT);

        assertThat(offences(USE_THREADS)).contains("java.lang.Thread", "Executor");
    }

    @Test
    void theCoreIsHandedTheTime() {
        noClasses().that().resideInAnyPackage(CORE).should(READ_THE_CLOCK).check(PRODUCT);

        assertThat(offences(READ_THE_CLOCK)).contains("nanoTime", "Instant.now");
    }

    @Test
    void publicSignaturesShowNoInternalOrThirdPartyType() {
        classes()
                .that()
                .resideInAnyPackage(API)
                .and()
                .arePublic()
                .should(SHOW_ONLY_API_AND_JDK_TYPES)
                .check(PRODUCT);

        assertThatThrownBy(() -> classes().should(SHOW_ONLY_API_AND_JDK_TYPES).check(offender()))
                .hasMessageContainingAll("Storage", "PeerKey", "DirectBuffer");
    }

    @Test
    void theCoreIsLayered() {
        assertLayered("dev.lightcone.internal.", CORE_LAYERS);
    }

    @Test
    void theTransportIsLayered() {
        assertLayered("dev.lightcone.net.internal.", TRANSPORT_LAYERS);
    }

    private static void assertLayered(String root, List<List<String>> layers) {
        assertThat(upwardDependencies(root, layers)).isEmpty();

        List<List<String>> upsideDown = new ArrayList<>(layers);
        Collections.reverse(upsideDown);
        assertThat(upwardDependencies(root, upsideDown)).isNotEmpty();
    }

    private static List<String> upwardDependencies(String root, List<List<String>> layers) {
        Predicate<JavaClass> isLayered = type -> type.getPackageName().startsWith(root);
        List<String> upward = new ArrayList<>();
        PRODUCT.stream()
                .filter(isLayered)
                .flatMap(type -> type.getDirectDependenciesFromSelf().stream())
                .filter(dependency -> isLayered.test(dependency.getTargetClass()))
                .forEach(dependency -> {
                    String from = packageUnder(root, dependency.getOriginClass());
                    String to = packageUnder(root, dependency.getTargetClass());
                    if (!from.equals(to) && layerOf(from, layers) <= layerOf(to, layers)) {
                        upward.add(dependency.getDescription());
                    }
                });
        return upward;
    }

    private static String packageUnder(String root, JavaClass type) {
        return type.getPackageName().substring(root.length()).replaceFirst("\\..*", "");
    }

    private static int layerOf(String name, List<List<String>> layers) {
        return IntStream.range(0, layers.size())
                .filter(layer -> layers.get(layer).contains(name))
                .findFirst()
                .orElseThrow(() -> new AssertionError("the package " + name + " is in no layer"));
    }

    private static Stream<JavaClass> typesShownBy(JavaClass type) {
        List<JavaType> header = new ArrayList<>(type.getInterfaces());
        header.addAll(type.getTypeParameters());
        type.getSuperclass().ifPresent(header::add);
        return Stream.concat(
                header.stream().flatMap(each -> each.getAllInvolvedRawTypes().stream()),
                type.getMembers().stream()
                        .filter(ArchitectureTest::isVisible)
                        .flatMap(member -> member.getAllInvolvedRawTypes().stream()));
    }

    private static boolean isVisible(JavaMember member) {
        return member.getModifiers().contains(PUBLIC) || member.getModifiers().contains(PROTECTED);
    }

    private static ArchCondition<JavaClass> useTypes(String description, String names) {
        Predicate<String> matches = Pattern.compile(names).asMatchPredicate();
        return dependOnClassesThat(describe("are " + description, type -> matches.test(type.getName())));
    }

    private static ArchCondition<JavaClass> useMembers(String description, String names) {
        Predicate<String> matches = Pattern.compile(names).asMatchPredicate();
        return accessTargetWhere(describe(
                "it is " + description,
                access -> matches.test(access.getTargetOwner().getName() + "." + access.getName())));
    }

    private static String offences(ArchCondition<JavaClass> forbidden) {
        return String.join(
                "\n",
                noClasses()
                        .should(forbidden)
                        .evaluate(offender())
                        .getFailureReport()
                        .getDetails());
    }

    private static JavaClasses offender() {
        return new ClassFileImporter().importClasses(Offender.class);
    }

    /** Breaks every rule but the layering. It is only read, never run. */
    interface Offender extends Storage {
        List<DirectBuffer> buffers(PeerKey key, DatagramSocket socket, Thread thread, Executor executor);

        default LongSupplier clock() {
            return System::nanoTime;
        }

        default Instant now() {
            return Instant.now();
        }
    }
}
