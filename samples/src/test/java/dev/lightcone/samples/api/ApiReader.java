package dev.lightcone.samples.api;

import static java.nio.charset.StandardCharsets.UTF_8;
import static javax.tools.StandardLocation.CLASS_PATH;

import com.sun.source.util.JavacTask;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import java.util.SortedSet;
import java.util.TreeSet;
import java.util.stream.Stream;
import javax.lang.model.element.Element;
import javax.lang.model.element.ElementKind;
import javax.lang.model.element.ExecutableElement;
import javax.lang.model.element.Modifier;
import javax.lang.model.element.TypeElement;
import javax.lang.model.element.VariableElement;
import javax.lang.model.type.DeclaredType;
import javax.lang.model.type.TypeMirror;
import javax.lang.model.util.ElementFilter;
import javax.lang.model.util.Elements;
import javax.lang.model.util.Types;
import javax.tools.JavaCompiler;
import javax.tools.JavaFileObject;
import javax.tools.StandardJavaFileManager;
import javax.tools.ToolProvider;

/** Reads class files as the compiler sees them, which unlike reflection tells a constant from a final field. */
final class ApiReader {
    private final Elements elements;
    private final Types types;
    private final Signatures signatures;
    private final SortedSet<String> lines = new TreeSet<>();

    private ApiReader(JavacTask compiler) {
        elements = compiler.getElements();
        types = compiler.getTypes();
        signatures = new Signatures(elements, types);
    }

    /** Returns the API of a jar or a folder of classes: all that is visible outside its internal packages. */
    static Api read(Path classes, List<Path> dependencies) throws IOException {
        JavaCompiler compiler = ToolProvider.getSystemJavaCompiler();
        try (StandardJavaFileManager files = compiler.getStandardFileManager(null, null, UTF_8)) {
            files.setLocationFromPaths(CLASS_PATH, List.of(classes));
            List<String> names = new ArrayList<>();
            for (JavaFileObject file : files.list(CLASS_PATH, "", Set.of(JavaFileObject.Kind.CLASS), true)) {
                names.add(files.inferBinaryName(CLASS_PATH, file));
            }
            files.setLocationFromPaths(
                    CLASS_PATH,
                    Stream.concat(Stream.of(classes), dependencies.stream()).toList());
            ApiReader reader =
                    new ApiReader((JavacTask) compiler.getTask(null, files, null, List.of("-proc:none"), null, null));
            names.stream()
                    .filter(name -> !name.contains(".internal.") && !name.contains("$") && !name.endsWith("-info"))
                    .map(reader.elements::getTypeElement)
                    .filter(ApiReader::isVisible)
                    .forEach(reader::addType);
            return new Api(List.copyOf(reader.lines));
        }
    }

    private void addType(TypeElement type) {
        add(type, signatures.ofType(type));
        addSupertypes(type, type.asType());
        List<? extends Element> members = elements.getAllMembers(type);
        List<ExecutableElement> methods = withoutOverridden(ElementFilter.methodsIn(members), type);
        Stream.of(methods, ElementFilter.fieldsIn(members), ElementFilter.constructorsIn(type.getEnclosedElements()))
                .flatMap(List::stream)
                .filter(member -> isVisible(member) && !isFromTheJdk(member))
                .forEach(member -> addMember(type, member));
        addEnumOrder(type);
        if (isExtensible(type)) {
            add(type, Api.EXTENSIBLE);
            addAbstractMethods(type, methods);
        }
        if (type.getKind() == ElementKind.CLASS && !has(type, Modifier.ABSTRACT)) {
            add(type, "is concrete");
        }
        ElementFilter.typesIn(type.getEnclosedElements()).stream()
                .filter(ApiReader::isVisible)
                .forEach(this::addType);
    }

    /** Those that a JDK type has in turn differ between JDKs. */
    private void addSupertypes(TypeElement type, TypeMirror of) {
        for (TypeMirror supertype : types.directSupertypes(of)) {
            Element element = types.asElement(supertype);
            if (isVisible(element) && !element.toString().equals("java.lang.Object")) {
                add(type, "subtypes " + signatures.of(supertype));
            }
            if (!isFromTheJdk(element)) {
                addSupertypes(type, supertype);
            }
        }
    }

    private void addMember(TypeElement type, Element member) {
        DeclaredType owner = (DeclaredType) type.asType();
        if (member instanceof ExecutableElement executable) {
            add(type, signatures.ofExecutable(owner, executable));
            if (type.getKind() == ElementKind.CLASS
                    && isExtensible(type)
                    && member.getKind() == ElementKind.METHOD
                    && !has(member, Modifier.FINAL)) {
                add(type, "lets subclasses redefine " + signatures.ofCall(owner, executable));
            }
        } else if (member.getKind() == ElementKind.FIELD) {
            add(type, signatures.ofField(owner, (VariableElement) member));
        }
    }

    private void addEnumOrder(TypeElement type) {
        int ordinal = 0;
        for (Element member : type.getEnclosedElements()) {
            if (member.getKind() == ElementKind.ENUM_CONSTANT) {
                add(type, "value " + ordinal++ + " is " + member.getSimpleName());
            }
        }
    }

    private void addAbstractMethods(TypeElement type, List<ExecutableElement> methods) {
        methods.stream()
                .filter(method -> has(method, Modifier.ABSTRACT) && method.getDefaultValue() == null)
                .forEach(method -> add(type, Api.ABSTRACT + signatures.ofCall((DeclaredType) type.asType(), method)));
        if (elements.isFunctionalInterface(type)) {
            add(type, "can be a lambda");
        }
    }

    private List<ExecutableElement> withoutOverridden(List<ExecutableElement> methods, TypeElement type) {
        return methods.stream()
                .filter(method -> methods.stream().noneMatch(other -> elements.overrides(other, method, type)))
                .toList();
    }

    private void add(TypeElement type, String fact) {
        lines.add(Api.line(type.getQualifiedName().toString(), fact));
    }

    private boolean isFromTheJdk(Element element) {
        return elements.getPackageOf(element).getQualifiedName().toString().startsWith("java.");
    }

    private static boolean isExtensible(TypeElement type) {
        boolean hasConstructor = ElementFilter.constructorsIn(type.getEnclosedElements()).stream()
                .anyMatch(ApiReader::isVisible);
        return (type.getKind().isInterface() || hasConstructor)
                && !has(type, Modifier.FINAL)
                && !has(type, Modifier.SEALED);
    }

    private static boolean isVisible(Element element) {
        return has(element, Modifier.PUBLIC) || has(element, Modifier.PROTECTED);
    }

    private static boolean has(Element element, Modifier modifier) {
        return element.getModifiers().contains(modifier);
    }
}
