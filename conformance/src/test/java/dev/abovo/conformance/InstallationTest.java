package dev.abovo.conformance;

import static org.assertj.core.api.Assertions.assertThat;

import java.nio.file.Path;
import java.util.Map;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.io.TempDir;
import org.snakeyaml.engine.v2.api.Load;
import org.snakeyaml.engine.v2.api.LoadSettings;

/** The release archive, and the commands that set a job up for a scheduler. */
@Timeout(300)
class InstallationTest {
    private Sandbox sandbox;

    @BeforeEach
    void makeSandbox(@TempDir Path folder) {
        sandbox = new Sandbox(folder);
    }

    private String shell(String line) throws Exception {
        Launch.of(sandbox, "set -e; " + line).exits(0);
        return sandbox.get("stdout");
    }

    @Test
    void theArchiveRunsAnExampleFromElsewhereAndWritesNothingInItself() throws Exception {
        assertThat(shell("""
                mkdir 'a place' elsewhere; tar -C 'a place' -xf "$(${ABOVO%/*}/release .)"; home=$(echo "$PWD"/a*place/abovo-*)
                chmod -R a-w "$home"; touch mark; cd elsewhere; ln -s "$home/bin/abovo" link
                XDG_CACHE_HOME=$PWD/cache ./link run "$home/plans/examples/sales-by-state/plan.yaml" | head -n 1
                XDG_CACHE_HOME=/proc/none ./link eval 6*7
                find "$home" -newer ../mark; ls cache/abovo/dist/*/abovo.aot | wc -l; chmod -R u+w "$home"
                grep -c '^.SS ..mfs create' "$home/share/man/man1/abovo.1"
                source "$home/share/bash-completion/completions/abovo"
                for line in 'abovo rol' 'abovo mfs cr' 'abovo run x --max'; do COMP_WORDS=($line); COMP_CWORD=$((${#COMP_WORDS[@]} - 1)); _abovo; echo $COMPREPLY; done
                """)).isEqualTo("CA,3,75.55\n42\n1\n1\nrollback\ncreate\n--max-core\n");
    }

    @Test
    void aNewSandboxRunsAndDeploysWithValuesThatStayText() throws Exception {
        assertThat(shell("""
                $ABOVO init box; $ABOVO run box/plans/totals.yaml
                $ABOVO deploy box/plans/totals.yaml --pset box/psets/large.yaml -p "OUT=it's \\$(touch x) out"
                here=$PWD; (cd /; env -i PATH=$PATH HOME=$HOME $here/totals.sh); cat it*out
                ./totals.sh -p OUT=- -p FLOOR=200; ! $ABOVO init box
                """)).isEqualTo("north,140.00\nsouth,280.25\nnorth,120.50\nsouth,200.25\nsouth,200.25\n");
        assertThat(sandbox.path("x")).doesNotExist();
    }

    @Test
    void theSchemaListsEachTypesOwnKeys() throws Exception {
        String schema = shell("$ABOVO schema").replaceAll("\\s", "");
        assertThat(new Load(LoadSettings.builder().build()).loadFromString(sandbox.get("stdout")))
                .isInstanceOf(Map.class);
        assertThat(schema)
                .contains(
                        "\"const\":\"sort\"}},\"required\":[\"type\"]},\"then\":{\"additionalProperties\":false,\"properties\":{\"condition\":true,\"in\":true,\"key\":true,");
    }
}
