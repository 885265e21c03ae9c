package dev.lightcone.samples.api;

import static java.util.stream.Collectors.joining;
import static javax.lang.model.element.Modifier.FINAL;
import static javax.lang.model.element.Modifier.PROTECTED;
import static javax.lang.model.element.Modifier.PUBLIC;
import static javax.lang.model.element.Modifier.STATIC;

import java.util.List;
import java.util.Locale;
import java.util.stream.Stream;
import javax.lang.model.element.Element;
import javax.lang.model.element.ElementKind;
import javax.lang.model.element.ExecutableElement;
import javax.lang.model.element.Modifier;
import javax.lang.model.element.TypeElement;
import javax.lang.model.element.VariableElement;
import javax.lang.model.type.ArrayType;
import javax.lang.model.type.DeclaredType;
import javax.lang.model.type.ExecutableType;
import javax.lang.model.type.IntersectionType;
import javax.lang.model.type.TypeMirror;
import javax.lang.model.type.TypeVariable;
import javax.lang.model.type.WildcardType;
import javax.lang.model.util.Elements;
import javax.lang.model.util.Types;

/** Writes declarations the same way on every JDK. The compiler's own {@code toString} doesn't. */
final class Signatures {
    private final Elements elements;
    private final Types types;

    Signatures(Elements elements, Types types) {
        this.elements = elements;
        this.types = types;
    }

    String ofType(TypeElement type) {
        String components = type.getRecordComponents().stream()
                .map(component -> of(component.asType()) + " " + component.getSimpleName())
                .collect(joining(", ", "(", ")"));
        return modifiers(type, PUBLIC, PROTECTED, STATIC)
                + type.getKind().name().toLowerCase(Locale.ROOT)
                + parameters(((DeclaredType) type.asType()).getTypeArguments())
                + (type.getKind() == ElementKind.RECORD ? components : "");
    }

    String ofField(DeclaredType owner, VariableElement field) {
        TypeMirror type = types.asMemberOf(owner, field);
        Object value = field.getConstantValue();
        return modifiers(field, PUBLIC, PROTECTED, STATIC, FINAL) + of(type) + " " + field.getSimpleName()
                + (value == null ? "" : " = " + constant(value))
                + linkage(type, field);
    }

    String ofExecutable(DeclaredType owner, ExecutableElement executable) {
        ExecutableType type = (ExecutableType) types.asMemberOf(owner, executable);
        List<String> checked = type.getThrownTypes().stream()
                .filter(thrown -> !is(thrown, RuntimeException.class) && !is(thrown, Error.class))
                .map(this::of)
                .sorted()
                .toList();
        return modifiers(executable, PUBLIC, PROTECTED, STATIC)
                + (type.getTypeVariables().isEmpty() ? "" : parameters(type.getTypeVariables()) + " ")
                + (executable.getKind() == ElementKind.METHOD ? of(type.getReturnType()) + " " : "")
                + ofCall(owner, executable)
                + (checked.isEmpty() ? "" : " throws " + String.join(", ", checked))
                + linkage(type, executable);
    }

    String ofCall(DeclaredType owner, ExecutableElement executable) {
        String parameters = list(((ExecutableType) types.asMemberOf(owner, executable)).getParameterTypes(), ", ");
        return (executable.getKind() == ElementKind.METHOD ? executable.getSimpleName() : "new") + "("
                + (executable.isVarArgs() ? parameters.replaceFirst("\\[]$", "...") : parameters) + ")";
    }

    String of(TypeMirror type) {
        return switch (type.getKind()) {
            case DECLARED -> {
                List<? extends TypeMirror> arguments = ((DeclaredType) type).getTypeArguments();
                yield ((TypeElement) types.asElement(type)).getQualifiedName()
                        + (arguments.isEmpty() ? "" : "<" + list(arguments, ", ") + ">");
            }
            case ARRAY -> of(((ArrayType) type).getComponentType()) + "[]";
            case TYPEVAR -> types.asElement(type).getSimpleName().toString();
            case INTERSECTION -> list(((IntersectionType) type).getBounds(), " & ");
            case WILDCARD -> {
                WildcardType wildcard = (WildcardType) type;
                yield "?" + (wildcard.getExtendsBound() == null ? "" : " extends " + of(wildcard.getExtendsBound()))
                        + (wildcard.getSuperBound() == null ? "" : " super " + of(wildcard.getSuperBound()));
            }
            case EXECUTABLE -> {
                ExecutableType executable = (ExecutableType) type;
                yield of(executable.getReturnType()) + "(" + list(executable.getParameterTypes(), ", ") + ")";
            }
            default -> type.getKind().name().toLowerCase(Locale.ROOT);
        };
    }

    /** A member that is inherited from a generic type links by that type's erasure, whatever it looks like in source. */
    private String linkage(TypeMirror inSource, Element member) {
        String erased = of(types.erasure(member.asType()));
        return erased.equals(of(types.erasure(inSource))) ? "" : ", linked as " + erased;
    }

    private String parameters(List<? extends TypeMirror> variables) {
        return variables.isEmpty()
                ? ""
                : variables.stream()
                        .map(variable -> of(variable) + " extends " + of(((TypeVariable) variable).getUpperBound()))
                        .collect(joining(", ", "<", ">"));
    }

    private String list(List<? extends TypeMirror> list, String separator) {
        return list.stream().map(this::of).collect(joining(separator));
    }

    private boolean is(TypeMirror type, Class<?> supertype) {
        return types.isSubtype(
                type, elements.getTypeElement(supertype.getName()).asType());
    }

    private static String constant(Object value) {
        if (value instanceof Double number) {
            return Double.toHexString(number);
        }
        if (value instanceof Float number) {
            return Float.toHexString(number);
        }
        return value.toString()
                .chars()
                .mapToObj(c -> c > ' ' && c <= '~' && c != '\\' ? Character.toString(c) : "\\u%04x".formatted(c))
                .collect(joining());
    }

    private static String modifiers(Element element, Modifier... shown) {
        return Stream.of(shown)
                .filter(element.getModifiers()::contains)
                .map(modifier -> modifier + " ")
                .collect(joining());
    }
}
