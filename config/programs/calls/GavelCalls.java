// Makes the calls on standard input, and reports on each; see problems/calls/report.hpp. It finds the program's
// methods by reflection. Its own package keeps a program's List or Stack from hiding the library's.
package gavel;

import java.io.*;
import java.lang.reflect.*;
import java.math.BigInteger;
import java.nio.charset.StandardCharsets;
import java.util.*;
import java.util.zip.*;

@SuppressWarnings({"unchecked", "rawtypes", "serial"})
public class GavelCalls {
    // A value as it is written, until a parameter gives it a type. The kind is its opening mark, or ':' for a map.
    static class Items extends ArrayList<Object> {
        char kind;
    }

    static class Variable {
        Object value;
    }

    static class Lacking extends Exception {
        Lacking(String name) { super(name); }
    }

    static class Unfit extends Exception {}

    static final int DEEPEST_SHOWN = 40, MOST_PRINTED = 1 << 24;
    static final PrintStream report = new PrintStream(new FileOutputStream(FileDescriptor.out), false, StandardCharsets.UTF_8);
    static final List<Class<?>> classes = new ArrayList<>();
    static final Map<Class<?>, Object> instances = new HashMap<>();
    static final Map<String, Variable> variables = new HashMap<>();
    static String text, changes;
    static int at;

    // Endless printing goes on to the report, to meet the limit on output.
    static final ByteArrayOutputStream printed = new ByteArrayOutputStream() {
        public void write(byte[] bytes, int from, int length) {
            if (count > MOST_PRINTED) report.write(bytes, from, length);
            else super.write(bytes, from, length);
        }
    };

    // gavel has written the lines, so they have no mistakes and one spelling.
    static boolean skip(String mark) {
        boolean found = text.startsWith(mark, at);
        at += found ? mark.length() : 0;
        return found;
    }

    static String word(String ends) {
        int start = at;
        while (at < text.length() && ends.indexOf(text.charAt(at)) < 0) at++;
        return text.substring(start, at);
    }

    static Variable variable(String name) throws Lacking {
        if (!variables.containsKey(name)) throw new Lacking(name);
        return variables.get(name);
    }

    static Object parse() throws Lacking {
        char first = text.charAt(at);
        if (skip("'") || skip("\"")) {
            StringBuilder letters = new StringBuilder();
            while (!skip(String.valueOf(first))) {
                boolean escaped = skip("\\");
                char letter = text.charAt(at++);
                int digits = !escaped ? 0 : letter == 'x' ? 2 : letter == 'u' ? 4 : 0, named = escaped ? "nrt".indexOf(letter) : -1;
                letters.append(digits > 0 ? (char) Integer.parseInt(text.substring(at, at += digits), 16)
                                          : named < 0 ? letter : "\n\r\t".charAt(named));
            }
            return letters.toString();
        }
        if (skip("set(") || skip("[") || skip("(") || skip("{")) {
            Items items = new Items();
            items.kind = first == 's' ? '{' : first == '{' && text.charAt(at) == '}' ? ':' : first;
            while (!skip("]") && !skip(")") && !skip("}")) {
                items.add(parse());
                if (skip(": ")) items.kind = ':';
                if (skip(",")) skip(" ");
            }
            return items;
        }
        boolean named = skip("float('");
        String word = word(",:)]}'");
        if (named) skip("')");
        switch (word) {
            case "None": return null;
            case "True": case "False": return word.equals("True");
            case "inf": case "-inf": case "nan": return Double.valueOf(word.replace("inf", "Infinity").replace("nan", "NaN"));
        }
        if (first > '9') return variable(word);
        return word.contains(".") || word.contains("e") ? (Object) Double.valueOf(word) : new BigInteger(word);
    }

    static Object whole(BigInteger number, Class<?> to) throws Unfit {
        int bits = number.bitLength();
        if (bits < 32 && (to == int.class || to.isAssignableFrom(Integer.class))) return number.intValue();
        if (bits < 64 && (to == long.class || to.isAssignableFrom(Long.class))) return number.longValue();
        if (bits < 16 && (to == short.class || to == Short.class)) return number.shortValue();
        if (bits < 8 && (to == byte.class || to == Byte.class)) return number.byteValue();
        return to.isInstance(number) ? number : convert(number.doubleValue(), to);
    }

    static Class<?> classOf(Type type) {
        if (type instanceof ParameterizedType) return classOf(((ParameterizedType) type).getRawType());
        if (type instanceof WildcardType) return classOf(((WildcardType) type).getUpperBounds()[0]);
        if (type instanceof TypeVariable) return classOf(((TypeVariable) type).getBounds()[0]);
        if (type instanceof GenericArrayType) return Array.newInstance(classOf(partOf(type, 0)), 0).getClass();
        return (Class<?>) type;
    }

    static Type partOf(Type type, int index) {
        if (type instanceof GenericArrayType) return ((GenericArrayType) type).getGenericComponentType();
        if (type instanceof Class && ((Class<?>) type).isArray()) return ((Class<?>) type).getComponentType();
        Type[] parts = type instanceof ParameterizedType ? ((ParameterizedType) type).getActualTypeArguments() : new Type[0];
        return index < parts.length ? parts[index] : Object.class;
    }

    static Object filled(Items items, Type type) throws Unfit {
        Class<?> to = classOf(type);
        if (to.isArray() && items.kind != ':') {
            Object array = Array.newInstance(to.getComponentType(), items.size());
            for (int i = 0; i < items.size(); i++) Array.set(array, i, convert(items.get(i), partOf(type, 0)));
            return array;
        }
        if (to == Map.Entry.class && items.kind == '(' && items.size() == 2) {
            return new AbstractMap.SimpleEntry(convert(items.get(0), partOf(type, 0)), convert(items.get(1), partOf(type, 1)));
        }
        Object[] sets = {new LinkedHashSet(), new TreeSet(), new ArrayList()};
        Object[] lists = {new ArrayList(), new LinkedList(), new ArrayDeque(), new Stack(), new PriorityQueue(), sets[0], sets[1]};
        Object[] maps = {new LinkedHashMap(), new TreeMap(), items.isEmpty() ? sets[0] : null};
        for (Object made : items.kind == ':' ? maps : items.kind == '{' ? sets : lists) {
            if (!to.isInstance(made)) continue;
            for (Iterator<Object> item = items.iterator(); item.hasNext();) {
                Object first = convert(item.next(), partOf(type, 0));
                if (made instanceof Map) ((Map) made).put(first, convert(item.next(), partOf(type, 1)));
                else ((Collection) made).add(first);
            }
            return made;
        }
        throw new Unfit();
    }

    static Object convert(Object value, Type type) throws Unfit {
        Class<?> to = classOf(type);
        if (value instanceof Variable) return convert(((Variable) value).value, type);
        if (to == Optional.class && !(value instanceof Optional)) return Optional.ofNullable(convert(value, partOf(type, 0)));
        if (value instanceof Items) return filled((Items) value, type);
        if (value instanceof BigInteger) return whole((BigInteger) value, to);
        if (value == null ? !to.isPrimitive() : to.isInstance(value)) return value;
        if (value instanceof Boolean && to == boolean.class) return value;
        if (value instanceof Double || value instanceof Float) {
            if (to == double.class || to == Double.class) return ((Number) value).doubleValue();
            if (to == float.class || to == Float.class) return ((Number) value).floatValue();
        } else if (value instanceof Number) {
            return whole(BigInteger.valueOf(((Number) value).longValue()), to);
        } else if (value instanceof String || value instanceof Character) {
            String letters = value.toString();
            if (letters.length() == 1 && (to == char.class || to == Character.class)) return letters.charAt(0);
            if (to == String.class) return letters;
            if (to == char[].class) return letters.toCharArray();
            if (to == StringBuilder.class) return new StringBuilder(letters);
            for (Object constant : to.isEnum() ? to.getEnumConstants() : new Object[0]) {
                if (((Enum) constant).name().equals(letters)) return constant;
            }
        }
        throw new Unfit();
    }

    static String quoted(String letters) {
        StringBuilder out = new StringBuilder("'");
        for (char letter : letters.toCharArray()) {
            if (letter == '\n') out.append("\\n");
            else if (letter < ' ') out.append(letter < 16 ? "\\x0" : "\\x").append(Integer.toHexString(letter));
            else out.append(letter == '\'' || letter == '\\' ? "\\" : "").append(letter);
        }
        return out.append("'").toString();
    }

    static String each(String open, Iterable<?> items, String close, boolean paired, int depth) throws Exception {
        StringBuilder out = new StringBuilder(open);
        int count = 0;
        for (Object item : items) {
            out.append(count == 0 ? "" : paired && count % 2 == 1 ? ": " : ", ").append(shown(item, depth + 1));
            count++;
        }
        return out.append(close).toString();
    }

    static String shown(Object value, int depth) throws Exception {
        if (value == null) return "None";
        if (depth > DEEPEST_SHOWN) return "<endless>";
        if (value instanceof Variable) return shown(((Variable) value).value, depth);
        if (value instanceof Optional) return shown(((Optional) value).orElse(null), depth);
        if (value instanceof Boolean) return (Boolean) value ? "True" : "False";
        if (value instanceof Number) return value.toString().replace("Infinity", "inf").replace("NaN", "nan");
        if (value instanceof CharSequence || value instanceof Character) return quoted(value.toString());
        Class<?> type = value.getClass();
        List<Object> parts = new ArrayList<>();
        if (value instanceof Enum) return "<constant " + quoted(((Enum) value).name()) + ">";
        if (type.isRecord()) {
            for (RecordComponent part : type.getRecordComponents()) parts.add(opened(part.getAccessor()).invoke(value));
            return each("<" + type.getSimpleName() + " ", parts, ">", false, depth);
        }
        if (classes.contains(type) || type.isSynthetic()) return "<" + (type.isSynthetic() || type.isAnonymousClass() ? "object" : type.getSimpleName()) + ">";
        if (type.isArray()) {
            for (int i = 0; i < Array.getLength(value); i++) parts.add(Array.get(value, i));
            return each("[", parts, "]", false, depth);
        }
        if (value instanceof Map) {
            for (Map.Entry<?, ?> pair : ((Map<?, ?>) value).entrySet()) Collections.addAll(parts, pair.getKey(), pair.getValue());
            return each("{", parts, "}", true, depth);
        }
        if (value instanceof Map.Entry) {
            return each("(", Arrays.asList(((Map.Entry) value).getKey(), ((Map.Entry) value).getValue()), ")", false, depth);
        }
        char kind = value instanceof Items ? ((Items) value).kind : value instanceof Set ? '{' : '[';
        if (!(value instanceof Collection)) return "<" + type.getSimpleName() + " " + quoted(value.toString()) + ">";
        if (kind == '{' && ((Collection) value).isEmpty()) return "set()";
        boolean braces = kind == '{' || kind == ':';
        return each(braces ? "{" : "[", (Collection) value, braces ? "}" : "]", kind == ':', depth);
    }

    static <T extends AccessibleObject> T opened(T member) {
        member.trySetAccessible();
        return member;
    }

    // Among overloads, 1 goes to an int before a double, and 'a' to a String before a char.
    static int reluctance(Executable candidate) {
        int sum = 0;
        for (Class<?> type : candidate.getParameterTypes()) {
            sum += 1 + Arrays.asList(char.class, long.class, double.class, float.class, Object.class).indexOf(type);
        }
        return sum;
    }

    // A function is a constructor, a static method, or a method of a class that takes no arguments to make.
    static List<Executable> candidates(Object object, String name) {
        List<Executable> found = new ArrayList<>();
        List<Class<?>> owners = new ArrayList<>(object == null ? classes : List.of());
        for (Class<?> type = object == null ? null : object.getClass(); type != null; type = type.getSuperclass()) {
            owners.add(type);
            Collections.addAll(owners, type.getInterfaces());
        }
        for (Class<?> type : owners) {
            if (object == null && type.getSimpleName().equals(name)) return Arrays.asList(type.getDeclaredConstructors());
            for (Method method : type.getDeclaredMethods()) {
                if (method.getName().equals(name) && !method.isSynthetic() && method.trySetAccessible()) found.add(method);
            }
        }
        return found;
    }

    // What a class prints as it is set up is no part of the call.
    static Object receiverFor(Executable target) throws Exception {
        Class<?> type = Class.forName(target.getDeclaringClass().getName());
        boolean needed = target instanceof Method && !Modifier.isStatic(target.getModifiers());
        if (needed && !instances.containsKey(type)) instances.put(type, opened(type.getDeclaredConstructor()).newInstance());
        printed.reset();
        return instances.get(type);
    }

    static Object call(Object object, String name, Items written) throws Exception {
        List<Executable> candidates = candidates(object, name);
        if (candidates.isEmpty()) throw new Lacking(name);
        Executable target = null;
        Object[] arguments = null;
        for (Executable candidate : candidates) {
            Type[] types = candidate.getGenericParameterTypes();
            if (types.length != written.size() || (target != null && reluctance(candidate) >= reluctance(target))) continue;
            try {
                Object[] converted = new Object[types.length];
                for (int i = 0; i < types.length; i++) converted[i] = convert(written.get(i), types[i]);
                if (object == null) receiverFor(candidate);
                target = candidate;
                arguments = converted;
            } catch (Unfit | NoSuchMethodException | InstantiationException unfit) {
                continue;
            }
        }
        if (target == null) throw new Unfit();
        boolean returnsNothing = target instanceof Method && ((Method) target).getReturnType() == void.class;
        String[] before = new String[arguments.length];
        for (int i = 0; i < arguments.length; i++) {
            if (written.get(i) instanceof Variable) ((Variable) written.get(i)).value = arguments[i];
            if (returnsNothing) before[i] = shown(arguments[i], 0);
        }
        Object result = target instanceof Method ? ((Method) target).invoke(object == null ? receiverFor(target) : object, arguments)
                                                 : opened((Constructor<?>) target).newInstance(arguments);
        for (int i = 0; returnsNothing && i < arguments.length; i++) {
            String after = shown(arguments[i], 0);
            if (!after.equals(before[i])) changes += "; argument " + (i + 1) + " becomes " + after;
        }
        return result;
    }

    static Object attribute(Object object, String name) throws Exception {
        for (Class<?> type = object.getClass(); type != null; type = type.getSuperclass()) {
            for (Field field : type.getDeclaredFields()) {
                if (field.getName().equals(name) && field.trySetAccessible()) return field.get(object);
            }
        }
        throw new Lacking(name);
    }

    // Standard error gets what it would if nothing had caught the exception.
    static String thrown(Throwable error) {
        if (error instanceof OutOfMemoryError) throw (OutOfMemoryError) error;
        StackTraceElement[] frames = error.getStackTrace();
        int own = frames.length;
        while (own > 0 && (frames[own - 1].getModuleName() != null || frames[own - 1].getClassName().startsWith("gavel."))) own--;
        error.setStackTrace(Arrays.copyOf(frames, own));
        System.err.print("Exception in thread \"main\" ");
        error.printStackTrace();
        Class<?> base = error.getClass();
        while (classes.contains(base)) base = base.getSuperclass();
        if (base == error.getClass() && base.getSimpleName().endsWith("IndexOutOfBoundsException")) base = IndexOutOfBoundsException.class;
        return "throws " + error.getClass().getSimpleName() + (base == error.getClass() ? "" : "(" + base.getSimpleName() + ")");
    }

    static String outcome() throws Exception {
        String target = word(" .([{'\""), name = "";
        if (!skip(" = ")) {
            at = 0;
            target = null;
        }
        try {
            int start = at;
            name = word(".([{'\"");
            boolean isLiteral = name.isEmpty() || name.charAt(0) <= '9' || at == text.length() || name.equals("set") || name.equals("float");
            Variable result = new Variable();
            if (isLiteral) {
                at = start;
                result.value = parse();
            } else {
                Object object = null;
                if (skip(".")) {
                    object = convert(variable(name), Object.class);
                    if (object == null) throw new Lacking(name);
                    name = word("(");
                }
                result.value = at == text.length() ? attribute(object, name) : call(object, name, (Items) parse());
            }
            if (target != null) variables.put(target, result);
            return "returns " + shown(isLiteral && target != null ? null : result, 0);
        } catch (Lacking lacking) {
            return "lacks " + lacking.getMessage();
        } catch (Unfit unfit) {
            return "refuses " + name;
        } catch (InvocationTargetException | ExceptionInInitializerError error) {
            return thrown(error.getCause());
        }
    }

    public static void main(String[] arguments) throws Exception {
        String[] lines = new String(System.in.readAllBytes(), StandardCharsets.UTF_8).split("\n");
        System.setOut(new PrintStream(printed, true, StandardCharsets.UTF_8));
        try (ZipFile jar = new ZipFile(System.getProperty("java.class.path"))) {
            for (ZipEntry entry : Collections.list(jar.entries())) {
                String name = entry.getName().replace('/', '.');
                if (name.endsWith(".class") && !name.startsWith("gavel.")) {
                    Class<?> type = Class.forName(name.substring(0, name.lastIndexOf('.')), false, GavelCalls.class.getClassLoader());
                    classes.add(type.getSimpleName().equals("Solution") ? 0 : classes.size(), type);
                }
            }
        }
        for (String line : lines) {
            text = line;
            at = 0;
            changes = "";
            printed.reset();
            String ending = outcome();
            report.println(ending + (printed.size() == 0 ? "" : "; prints " + quoted(printed.toString(StandardCharsets.UTF_8))) + changes);
            report.flush();
        }
        System.exit(0);  // Whatever threads the program has left.
    }
}
