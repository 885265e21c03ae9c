package dev.lightcone.internal.state;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.TimeUnit;
import org.junit.jupiter.api.Test;

@SuppressWarnings("UnusedVariable") // The layout reads them.
class LayoutTest {
    private static final class Part {
        short depth;
    }

    private static class Base {
        long zeta;
    }

    private static final class Everything extends Base {
        static int shared;
        final int[] counts = new int[2];
        final Part[] parts = {new Part(), new Part()};
        final String label = "constant";
        boolean isOn;
        byte little;
        char letter;
        float ratio;
        double share;
        TimeUnit unit;
        transient List<String> cache;
    }

    private static final class WithAList {
        final List<String> names = new ArrayList<>();
    }

    private static final class WithALoosePart {
        Part part = new Part();
    }

    private static final class Circle {
        final Circle self = this;
    }

    @Test
    void aCopyHasEveryFieldButTheTransientOnes() {
        Everything original = new Everything();
        original.zeta = Long.MIN_VALUE;
        original.counts[1] = -7;
        original.parts[1].depth = -3;
        original.isOn = true;
        original.little = -128;
        original.letter = '\uffff';
        original.ratio = -0.0f;
        original.share = -1e300;
        original.unit = TimeUnit.DAYS;
        original.cache = List.of();
        Everything copy = new Everything();
        Words words = new Words();

        Layout.of(Everything.class).read(original, words);
        Layout.of(Everything.class).write(copy, words);

        assertThat(copy).usingRecursiveComparison().ignoringFields("cache").isEqualTo(original);
        assertThat(copy.cache).isNull();
    }

    @Test
    void theDumpNamesSuperclassesFirstAndThenGoesByName() {
        StringBuilder dump = new StringBuilder();

        Layout.of(Everything.class).dump(new Everything(), "it.", dump);

        assertThat(dump.toString().lines())
                .startsWith("it.zeta=0", "it.counts=[0, 0]", "it.isOn=false")
                .contains("it.parts[1].depth=0")
                .endsWith("it.unit=null");
    }

    @Test
    void whatCannotBeSavedIsRefusedByName() {
        assertThatThrownBy(() -> Layout.of(WithAList.class)).hasMessageContainingAll("WithAList.names", "transient");
        assertThatThrownBy(() -> Layout.of(WithALoosePart.class))
                .hasMessageContainingAll("WithALoosePart.part", "final");
        assertThatThrownBy(() -> new Parts.Survey().of(new Circle())).hasMessageContaining("self.self");
    }
}
