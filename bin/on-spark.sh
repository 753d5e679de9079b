# Sourced by bin/abovo for a command with --on. Runs it with Spark's jars: those in SPARK_HOME, or else Maven's.
plugin=$ROOT/lib/abovo-spark.jar
spark_jars=${SPARK_HOME:-$dist/spark}/jars

if [[ ! -f $ROOT/lib/abovo.jar ]]; then
  plugin=$dist/abovo-spark.jar
  (
    ! command -v flock >/dev/null || flock 9
    if [[ ! $plugin -nt $jar || -n $(find "$ROOT"/plans/spark/{pom.xml,src/main} -newer "$plugin" -print -quit) ]]; then
      echo 'abovo: building the jar for Spark' >&2
      maven -q -pl plans/spark -am -Dmaven.test.skip=true package >&2 || die 'the build failed'
      cp "$ROOT/plans/spark/target/abovo-spark.jar" "$plugin.new" && mv "$plugin.new" "$plugin"
    fi
    if [[ -z ${SPARK_HOME:-} && ! -d $spark_jars ]]; then
      maven -q -pl plans/spark -am -Dmaven.test.skip=true -DincludeScope=provided -DoutputDirectory="$spark_jars.new" \
        package dependency:copy-dependencies >&2 || die 'cannot fetch Spark; set SPARK_HOME to an installation of it'
      mv "$spark_jars.new" "$spark_jars"
    fi
  ) 9>"$dist/lock"
fi
[[ -f $plugin ]] || die "--on needs $plugin, which this installation lacks"
[[ -d $spark_jars ]] || die '--on needs SPARK_HOME to name an installation of Spark 4.3'

# shellcheck disable=SC2086
exec "$JAVA_HOME/bin/java" -XX:+UseSerialGC "${access[@]}" --add-opens=java.base/{java.lang.invoke,java.util,jdk.internal.ref}=ALL-UNNAMED \
  -Dslf4j.provider=org.apache.logging.slf4j.SLF4JServiceProvider -Dslf4j.internal.verbosity=ERROR \
  -Dio.netty.tryReflectionSetAccessible=true -Dlog4j2.configurationFile=dev/abovo/spark/driver-log.properties \
  ${ABOVO_JAVA_OPTIONS:-} -cp "$spark_jars/*:$jar:$plugin" dev.abovo.runner.Main "$@"
