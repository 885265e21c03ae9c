package dev.lightcone.internal.state;

import java.util.ArrayList;
import java.util.IdentityHashMap;
import java.util.List;

/**
 * The arrays and objects inside one object's state. A load writes into them and never makes them anew, so it can't
 * reproduce one that has two owners, or one that has taken another's place. Both are refused.
 */
public final class Parts {
    public static final Parts NONE = new Parts(List.of());

    private static final int MOST_DEPTH = 8;

    /** An array of objects, and what it held at first. Final fields need no such watch. */
    private static final class Row {
        final String path;
        final Object[] array;
        final Object[] elements;

        Row(String path, Object[] array) {
            this.path = path;
            this.array = array;
            elements = array.clone();
        }
    }

    private final Row[] rows;

    private Parts(List<Row> rows) {
        this.rows = rows.toArray(Row[]::new);
    }

    /** Throws {@link IllegalStateException}, naming the element, if one has been replaced. */
    public void requireInPlace() {
        for (Row row : rows) {
            for (int i = 0; i < row.elements.length; i++) {
                if (row.array[i] != row.elements[i]) {
                    throw new IllegalStateException(row.path + "[" + i + "] has been replaced, which can't be saved;"
                            + " change the element's fields instead, or use an array of primitives or enums");
                }
            }
        }
    }

    /** Walks the objects of one game, and finds all that only an instance can show to be wrong. */
    public static final class Survey {
        private final IdentityHashMap<Object, String> owners = new IdentityHashMap<>();
        private final List<Row> rows = new ArrayList<>();

        /** Throws {@link IllegalArgumentException}, naming the field, if the object's state can't be saved. */
        public Parts of(Object object) {
            rows.clear();
            Layout.of(object.getClass()).survey(object, object.getClass().getSimpleName(), this);
            return rows.isEmpty() ? NONE : new Parts(rows);
        }

        /** Called when all of a game has been walked. */
        public void finish() {
            owners.clear();
        }

        void visit(Object part, String path) {
            if (path.chars().filter(c -> c == '.').count() > MOST_DEPTH) {
                throw new IllegalArgumentException(
                        path + " nests too deeply for a state; make a field that leads in a circle transient");
            }
            Layout layout;
            try {
                layout = Layout.of(part.getClass());
            } catch (IllegalArgumentException e) {
                throw new IllegalArgumentException("in " + path + ", " + e.getMessage(), e);
            }
            if (layout.hasValues()) {
                claim(part, path);
            }
            layout.survey(part, path, this);
        }

        /** Notes a part that a load writes to. */
        void claim(Object part, String path) {
            String other = owners.put(part, path);
            if (other != null) {
                throw new IllegalArgumentException(path + " is shared with " + (other.equals(path) ? "another " : "")
                        + other + "; give each its own, or make it transient if no step changes it");
            }
        }

        void watch(Object[] array, String path) {
            rows.add(new Row(path, array));
        }
    }
}
