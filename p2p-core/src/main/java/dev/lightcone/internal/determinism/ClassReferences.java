package dev.lightcone.internal.determinism;

import java.io.ByteArrayInputStream;
import java.io.DataInputStream;
import java.io.IOException;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeSet;
import java.util.regex.Pattern;

/** Reads from a class file's constant pool which classes it mentions. */
final class ClassReferences {
    private static final int HEADER_BYTES = 8;
    private static final int UTF8 = 1;
    private static final int LONG = 5;
    private static final int DOUBLE = 6;
    private static final int CLASS = 7;
    private static final int STRING = 8;
    private static final int METHOD_HANDLE = 15;
    private static final int METHOD_TYPE = 16;
    private static final int MODULE = 19;
    private static final int PACKAGE = 20;
    private static final Pattern IN_DESCRIPTOR = Pattern.compile("L([\\p{javaJavaIdentifierPart}/]+)[;<]");

    private ClassReferences() {}

    /** Returns binary names. A string constant that looks like a descriptor adds one that may belong to no class. */
    static Set<String> in(byte[] classFile) throws IOException {
        DataInputStream in = new DataInputStream(new ByteArrayInputStream(classFile));
        in.skipNBytes(HEADER_BYTES);
        Map<Integer, String> texts = new HashMap<>();
        List<Integer> classes = new ArrayList<>();
        int count = in.readUnsignedShort();
        for (int index = 1; index < count; index++) {
            switch (in.readUnsignedByte()) {
                case UTF8 -> texts.put(index, in.readUTF());
                case CLASS -> classes.add(in.readUnsignedShort());
                case STRING, METHOD_TYPE, MODULE, PACKAGE -> in.skipNBytes(2);
                case METHOD_HANDLE -> in.skipNBytes(3);
                case LONG, DOUBLE -> {
                    in.skipNBytes(8);
                    index++; // These take two places in the pool.
                }
                default -> in.skipNBytes(4);
            }
        }
        Set<String> names = new TreeSet<>();
        texts.forEach((index, text) -> {
            if (classes.contains(index) && !text.startsWith("[")) {
                names.add(text.replace('/', '.'));
            }
            IN_DESCRIPTOR
                    .matcher(text)
                    .results()
                    .forEach(found -> names.add(found.group(1).replace('/', '.')));
        });
        return names;
    }
}
