package dev.abovo.conformance;

import static com.tngtech.archunit.lang.syntax.ArchRuleDefinition.noClasses;

import com.tngtech.archunit.core.domain.JavaClasses;
import com.tngtech.archunit.core.importer.ClassFileImporter;
import java.util.List;
import org.junit.jupiter.api.Test;

class ModuleOrderTest {
    private static final List<String> ORDER = List.of(
            "memory",
            "mfs",
            "sortmerge",
            "icff",
            "dml",
            "formats",
            "runtime",
            "components",
            "connectors",
            "compiler",
            "runner");
    private static final JavaClasses CLASSES = new ClassFileImporter()
            .importPackages(ORDER.stream().map(module -> "dev.abovo." + module).toList());

    @Test
    void eachModuleUsesOnlyThoseBeforeIt() {
        for (int i = 0; i < ORDER.size() - 1; i++) {
            String[] later = ORDER.stream()
                    .skip(i + 1L)
                    .map(module -> "dev.abovo." + module + "..")
                    .toArray(String[]::new);
            noClasses()
                    .that()
                    .resideInAPackage("dev.abovo." + ORDER.get(i) + "..")
                    .should()
                    .dependOnClassesThat()
                    .resideInAnyPackage(later)
                    .allowEmptyShould(true)
                    .check(CLASSES);
        }
    }

    @Test
    void onlyTheMemoryModuleTouchesRawMemory() {
        noClasses()
                .that()
                .resideOutsideOfPackage("dev.abovo.memory")
                .should()
                .dependOnClassesThat()
                .haveSimpleName("UnsafeApi")
                .check(CLASSES);
    }
}
