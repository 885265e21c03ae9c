package dev.lightcone.internal.state;

import static java.lang.invoke.MethodType.methodType;

import dev.lightcone.internal.Check;
import java.lang.invoke.MethodHandle;
import java.lang.invoke.MethodHandles;
import java.lang.invoke.MethodType;
import org.jspecify.annotations.Nullable;

/** Adapts the getter or setter of a field or an array's element, of any primitive or enum type, to longs. */
final class WordHandles {
    private WordHandles() {}

    /** Returns a handle that takes its holder as an {@code Object}, and returns a {@code long}. */
    static MethodHandle getter(MethodHandle getter) {
        Class<?> type = getter.type().returnType();
        MethodHandle bits = getter;
        if (type == float.class) {
            bits = MethodHandles.filterReturnValue(
                    getter, find(Float.class, "floatToIntBits", methodType(int.class, type)));
        } else if (type == double.class) {
            bits = MethodHandles.filterReturnValue(
                    getter, find(Double.class, "doubleToLongBits", methodType(long.class, type)));
        } else if (type.isEnum()) {
            MethodHandle code = find(WordHandles.class, "code", methodType(long.class, Enum.class));
            bits = MethodHandles.filterReturnValue(getter, code.asType(methodType(long.class, type)));
        }
        return MethodHandles.explicitCastArguments(
                bits, getter.type().changeParameterType(0, Object.class).changeReturnType(long.class));
    }

    /** Returns a handle that takes its holder as an {@code Object}, and last a {@code long}. */
    static MethodHandle setter(MethodHandle setter) {
        int last = setter.type().parameterCount() - 1;
        Class<?> type = setter.type().lastParameterType();
        MethodHandle bits = setter;
        if (type == float.class) {
            bits = MethodHandles.filterArguments(
                    setter, last, find(Float.class, "intBitsToFloat", methodType(type, int.class)));
        } else if (type == double.class) {
            bits = MethodHandles.filterArguments(
                    setter, last, find(Double.class, "longBitsToDouble", methodType(type, long.class)));
        } else if (type.isEnum()) {
            MethodHandle constant =
                    find(WordHandles.class, "constant", methodType(Object.class, Object[].class, long.class));
            bits = MethodHandles.filterArguments(
                    setter, last, constant.bindTo(type.getEnumConstants()).asType(methodType(type, long.class)));
        }
        return MethodHandles.explicitCastArguments(
                bits, setter.type().changeParameterType(0, Object.class).changeParameterType(last, long.class));
    }

    @SuppressWarnings("EnumOrdinal") // Another order of constants is another simulation, with another game id.
    static long code(@Nullable Enum<?> constant) {
        return constant == null ? -1 : constant.ordinal();
    }

    static @Nullable Object constant(Object[] constants, long code) {
        return Check.range("an enum constant", code, -1, constants.length - 1) < 0 ? null : constants[(int) code];
    }

    private static MethodHandle find(Class<?> owner, String name, MethodType type) {
        try {
            return MethodHandles.lookup().findStatic(owner, name, type);
        } catch (ReflectiveOperationException e) {
            throw new LinkageError(owner + " lacks " + name, e);
        }
    }
}
