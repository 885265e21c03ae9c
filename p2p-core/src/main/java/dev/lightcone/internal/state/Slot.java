package dev.lightcone.internal.state;

import dev.lightcone.actor.Actor;
import dev.lightcone.actor.ActorGame;
import java.lang.invoke.MethodHandle;
import java.lang.invoke.MethodHandles;
import java.lang.invoke.MethodType;
import java.lang.reflect.Array;
import java.lang.reflect.Field;
import java.lang.reflect.InaccessibleObjectException;
import java.lang.reflect.Modifier;
import java.util.Set;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** One field of a {@link Layout}: a number or an enum constant, or a final array or object that holds such. */
abstract class Slot {
    private static final Set<String> SPHERE_FIELDS = Set.of("x", "y", "z", "radius");

    private final String name;
    private final MethodHandle boxingGetter;

    private Slot(Field field, MethodHandle getter) {
        name = field.getName();
        boxingGetter = getter.asType(MethodType.methodType(Object.class, Object.class));
    }

    static Slot of(Field field) {
        Class<?> type = field.getType();
        Class<?> element = type.isArray() ? type.getComponentType() : type;
        String name = field.getDeclaringClass().getName() + "." + field.getName();
        boolean isValue = type.isPrimitive() || type.isEnum();
        if (Actor.class.isAssignableFrom(element) || ActorGame.class.isAssignableFrom(element)) {
            throw new IllegalArgumentException(
                    name + " can't be saved; keep an actor's number() instead, or make it transient");
        }
        if (Actor.class.isAssignableFrom(field.getDeclaringClass()) && SPHERE_FIELDS.contains(field.getName())) {
            throw new IllegalArgumentException(name + " hides the field of the actor's sphere; remove or rename it");
        }
        boolean isPlain = element.isEnum()
                || (!element.isArray()
                        && !element.isInterface()
                        && !element.getName().startsWith("java."));
        if (!isPlain || (!isValue && !Modifier.isFinal(field.getModifiers()))) {
            throw new IllegalArgumentException(
                    name
                            + " can't be saved; use primitives and enums, and final arrays and objects of them, or make it transient if no step changes it");
        }
        try {
            field.setAccessible(true);
            MethodHandles.Lookup lookup = MethodHandles.lookup();
            MethodHandle getter = lookup.unreflectGetter(field);
            if (isValue) {
                return new Value(field, getter, lookup.unreflectSetter(field));
            }
            return element.isPrimitive() || element.isEnum() ? new Values(field, getter) : new Nested(field, getter);
        } catch (IllegalAccessException | InaccessibleObjectException e) {
            throw new IllegalArgumentException(name + " can't be reached; open its package in module-info.java", e);
        }
    }

    abstract void read(Object object, Words out);

    abstract void write(Object object, Words in);

    void survey(Object object, String path, Parts.Survey survey) {}

    final boolean isValue() {
        return this instanceof Value;
    }

    void dump(Object object, String prefix, StringBuilder out) {
        out.append(prefix).append(name).append('=').append(text(get(object))).append('\n');
    }

    final @Nullable Object get(Object object) {
        try {
            return (Object) boxingGetter.invokeExact(object);
        } catch (Throwable e) {
            throw unchecked(e);
        }
    }

    final Object require(@Nullable Object part) {
        if (part == null) {
            throw new IllegalArgumentException("the state's " + name + " is or holds null");
        }
        return part;
    }

    final String name() {
        return name;
    }

    private static String text(@Nullable Object value) {
        return value == null || !value.getClass().isArray()
                ? String.valueOf(value)
                : IntStream.range(0, Array.getLength(value))
                        .mapToObj(i -> Array.get(value, i))
                        .toList()
                        .toString();
    }

    private static RuntimeException unchecked(Throwable thrown) {
        if (thrown instanceof Error error) {
            throw error;
        }
        return thrown instanceof RuntimeException runtime ? runtime : new IllegalStateException(thrown);
    }

    private static final class Value extends Slot {
        private final MethodHandle getter;
        private final MethodHandle setter;

        Value(Field field, MethodHandle getter, MethodHandle setter) {
            super(field, getter);
            this.getter = WordHandles.getter(getter);
            this.setter = WordHandles.setter(setter);
        }

        @Override
        void read(Object object, Words out) {
            try {
                out.add((long) getter.invokeExact(object));
            } catch (Throwable e) {
                throw unchecked(e);
            }
        }

        @Override
        void write(Object object, Words in) {
            try {
                setter.invokeExact(object, in.take());
            } catch (Throwable e) {
                throw unchecked(e);
            }
        }
    }

    private static final class Values extends Slot {
        private final MethodHandle getter;
        private final MethodHandle setter;

        Values(Field field, MethodHandle arrayGetter) {
            super(field, arrayGetter);
            getter = WordHandles.getter(MethodHandles.arrayElementGetter(field.getType()));
            setter = WordHandles.setter(MethodHandles.arrayElementSetter(field.getType()));
        }

        @Override
        void survey(Object object, String path, Parts.Survey survey) {
            Object array = require(get(object));
            if (Array.getLength(array) > 0) {
                survey.claim(array, path + "." + name());
            }
        }

        @Override
        void read(Object object, Words out) {
            Object array = require(get(object));
            try {
                for (int i = 0, length = Array.getLength(array); i < length; i++) {
                    out.add((long) getter.invokeExact(array, i));
                }
            } catch (Throwable e) {
                throw unchecked(e);
            }
        }

        @Override
        void write(Object object, Words in) {
            Object array = require(get(object));
            try {
                for (int i = 0, length = Array.getLength(array); i < length; i++) {
                    setter.invokeExact(array, i, in.take());
                }
            } catch (Throwable e) {
                throw unchecked(e);
            }
        }
    }

    /** An object, or an array of them. */
    private static final class Nested extends Slot {
        Nested(Field field, MethodHandle getter) {
            super(field, getter);
        }

        @Override
        void read(Object object, Words out) {
            Object whole = require(get(object));
            for (int i = 0; i < count(whole); i++) {
                Layout.of(part(whole, i).getClass()).read(part(whole, i), out);
            }
        }

        @Override
        void write(Object object, Words in) {
            Object whole = require(get(object));
            for (int i = 0; i < count(whole); i++) {
                Layout.of(part(whole, i).getClass()).write(part(whole, i), in);
            }
        }

        @Override
        void dump(Object object, String prefix, StringBuilder out) {
            Object whole = require(get(object));
            for (int i = 0; i < count(whole); i++) {
                String path = prefix + name() + (whole instanceof Object[] ? "[" + i + "]." : ".");
                Layout.of(part(whole, i).getClass()).dump(part(whole, i), path, out);
            }
        }

        @Override
        void survey(Object object, String path, Parts.Survey survey) {
            Object whole = require(get(object));
            String own = path + "." + name();
            if (whole instanceof Object[] parts) {
                survey.watch(parts, own);
            }
            for (int i = 0; i < count(whole); i++) {
                survey.visit(part(whole, i), whole instanceof Object[] ? own + "[" + i + "]" : own);
            }
        }

        private static int count(Object whole) {
            return whole instanceof Object[] parts ? parts.length : 1;
        }

        private Object part(Object whole, int index) {
            return whole instanceof Object[] parts ? require(parts[index]) : whole;
        }
    }
}
