package dev.lightcone.internal.state;

import dev.lightcone.actor.Actor;
import dev.lightcone.actor.ActorGame;
import java.lang.reflect.Field;
import java.lang.reflect.Modifier;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Comparator;
import java.util.List;
import java.util.Objects;

/**
 * The fields of a class that make its state, superclasses first and then by name, since a JVM may list them in any order.
 * Reflection finds them once per class; after that they are read and written through method handles.
 */
public final class Layout {
    private static final ClassValue<Layout> LAYOUTS = new ClassValue<>() {
        @Override
        protected Layout computeValue(Class<?> type) {
            return new Layout(type);
        }
    };

    private final Slot[] slots;

    private Layout(Class<?> type) {
        List<Slot> found = new ArrayList<>();
        for (Class<?> owner = type; !isBase(owner); owner = Objects.requireNonNull(owner.getSuperclass())) {
            found.addAll(
                    0,
                    Arrays.stream(owner.getDeclaredFields())
                            .filter(Layout::isState)
                            .sorted(Comparator.comparing(Field::getName))
                            .map(Slot::of)
                            .toList());
        }
        slots = found.toArray(Slot[]::new);
    }

    /** Throws {@link IllegalArgumentException}, naming the field, for a class whose state can't be derived. */
    public static Layout of(Class<?> type) {
        return LAYOUTS.get(type);
    }

    /** Appends the object's state. */
    public void read(Object object, Words out) {
        for (Slot slot : slots) {
            slot.read(object, out);
        }
    }

    /** Replaces the object's state by the next words. Throws {@link IllegalArgumentException} for one out of range. */
    public void write(Object object, Words in) {
        for (Slot slot : slots) {
            slot.write(object, in);
        }
    }

    /** Appends a line of {@code name=value} for each field. */
    public void dump(Object object, String prefix, StringBuilder out) {
        for (Slot slot : slots) {
            slot.dump(object, prefix, out);
        }
    }

    void survey(Object object, String path, Parts.Survey survey) {
        for (Slot slot : slots) {
            slot.survey(object, path, survey);
        }
    }

    /** Returns whether a load writes to the object itself. */
    boolean hasValues() {
        return Arrays.stream(slots).anyMatch(Slot::isValue);
    }

    private static boolean isBase(Class<?> type) {
        return type == Object.class || type == Record.class || type == Actor.class || type == ActorGame.class;
    }

    private static boolean isState(Field field) {
        int modifiers = field.getModifiers();
        Class<?> type = field.getType();
        boolean isConstant =
                Modifier.isFinal(modifiers) && (type.isPrimitive() || type.isEnum() || type == String.class);
        return !Modifier.isStatic(modifiers) && !Modifier.isTransient(modifiers) && !field.isSynthetic() && !isConstant;
    }
}
