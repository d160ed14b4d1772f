// javac wants a public class in a file of its name, and java wants to be told the main class. This driver lifts the
// first rule and finds the second. Arguments: the jar to write, then the sources.
import com.sun.source.util.JavacTask;
import java.io.*;
import java.nio.charset.StandardCharsets;
import java.nio.file.*;
import java.util.*;
import java.util.jar.*;
import javax.lang.model.element.*;
import javax.lang.model.util.ElementFilter;
import javax.tools.*;

class GavelBuild {
    static JavaFileObject source(Path path) {
        return new SimpleJavaFileObject(path.toUri(), JavaFileObject.Kind.SOURCE) {
            public boolean isNameCompatible(String name, Kind kind) {
                return !name.endsWith("-info");
            }
            public CharSequence getCharContent(boolean lenient) throws IOException {
                return new String(Files.readAllBytes(path), StandardCharsets.UTF_8).replaceFirst("^\uFEFF", "");
            }
        };
    }

    static void findMains(Iterable<? extends Element> elements, List<TypeElement> mains) {
        for (TypeElement type : ElementFilter.typesIn(elements)) {
            for (ExecutableElement method : ElementFilter.methodsIn(type.getEnclosedElements())) {
                if (method.toString().matches("main\\(java.lang.String(\\[]|\\.{3})\\)")
                        && method.getModifiers().containsAll(Set.of(Modifier.PUBLIC, Modifier.STATIC))) {
                    mains.add(type);
                }
            }
            findMains(type.getEnclosedElements(), mains);
        }
    }

    static int rank(TypeElement type, String firstFile) {
        if (firstFile.endsWith("/" + type.getSimpleName() + ".java")) {
            return 0;
        }
        return type.getSimpleName().contentEquals("Main") ? 1 : type.getModifiers().contains(Modifier.PUBLIC) ? 2 : 3;
    }

    public static void main(String[] args) throws IOException {
        JavaCompiler compiler = ToolProvider.getSystemJavaCompiler();
        JarOutputStream jar = new JarOutputStream(new BufferedOutputStream(new FileOutputStream(args[0])));
        StandardJavaFileManager files = compiler.getStandardFileManager(null, null, null);
        files.setLocation(StandardLocation.CLASS_PATH, List.of());  // Or a source could use this driver's classes.
        JavaFileManager intoJar = new ForwardingJavaFileManager<>(files) {
            public JavaFileObject getJavaFileForOutput(Location l, String name, JavaFileObject.Kind k, FileObject f) {
                return new SimpleJavaFileObject(Path.of(args[0]).toUri(), k) {
                    public OutputStream openOutputStream() throws IOException {
                        jar.putNextEntry(new JarEntry(name.replace('.', '/') + ".class"));
                        return new FilterOutputStream(jar) {
                            public void close() {}
                        };
                    }
                };
            }
        };
        List<JavaFileObject> sources = new ArrayList<>();
        for (int i = 1; i < args.length; i++) {
            sources.add(source(Path.of(args[i])));
        }
        DiagnosticCollector<JavaFileObject> messages = new DiagnosticCollector<>();
        List<String> options = List.of("-proc:none", "-XDstringConcat=inline");
        JavacTask task = (JavacTask) compiler.getTask(null, intoJar, messages, options, null, sources);
        List<TypeElement> mains = new ArrayList<>();
        findMains(task.analyze(), mains);
        mains.sort(Comparator.comparingInt(type -> rank(type, args[1])));
        String main = mains.isEmpty() ? null : task.getElements().getBinaryName(mains.get(0)).toString();
        task.generate();

        boolean failed = false;
        for (Diagnostic<?> message : messages.getDiagnostics()) {
            System.err.println(message);
            failed |= message.getKind() == Diagnostic.Kind.ERROR;
        }
        if (!failed && main == null) {
            System.err.println("error: no class has a method public static void main(String[] args)");
        }
        if (failed || main == null) {
            System.exit(1);
        }
        Manifest manifest = new Manifest();
        manifest.getMainAttributes().put(Attributes.Name.MANIFEST_VERSION, "1.0");
        manifest.getMainAttributes().put(Attributes.Name.MAIN_CLASS, main);
        jar.putNextEntry(new JarEntry(JarFile.MANIFEST_NAME));
        manifest.write(jar);
        jar.close();
    }
}
