package dev.lightcone.samples.cli;

import dev.lightcone.Protection;
import dev.lightcone.samples.BotStyle;
import dev.lightcone.samples.misbehave.Misbehaviour;
import java.util.Arrays;
import java.util.List;
import java.util.Locale;
import picocli.CommandLine.ITypeConverter;
import picocli.CommandLine.TypeConversionException;

/** Reads an enum's constants as people type them: {@code false-reveal}. */
abstract class Choices<E extends Enum<E>> implements ITypeConverter<E> {
    private final List<E> constants;

    private Choices(E[] constants) {
        this.constants = Arrays.asList(constants);
    }

    static String typed(Enum<?> constant) {
        return constant.name().toLowerCase(Locale.ROOT).replace('_', '-');
    }

    @Override
    public E convert(String value) {
        List<String> names = constants.stream().map(Choices::typed).toList();
        int index = names.indexOf(value.strip().toLowerCase(Locale.ROOT));
        if (index < 0) {
            throw new TypeConversionException("'" + value + "' isn't one of " + String.join(", ", names));
        }
        return constants.get(index);
    }

    static final class Bots extends Choices<BotStyle> {
        Bots() {
            super(BotStyle.values());
        }
    }

    static final class Protections extends Choices<Protection> {
        Protections() {
            super(Protection.values());
        }
    }

    static final class Misbehaviours extends Choices<Misbehaviour> {
        Misbehaviours() {
            super(Misbehaviour.values());
        }
    }
}
