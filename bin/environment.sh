# Sourced by the other scripts, which set ROOT. Finds JDK 25 and Maven, installing them with micromamba if need be.
# Finding them starts no other process, because every run of a job pays for it.

TOOLS=${XDG_CACHE_HOME:-${HOME:-/tmp}/.cache}/abovo

die() {
  echo "abovo: $*" >&2
  exit 1
}

# Sets JAVA_HOME to the first JDK 25 among the folders given.
try_jdks() {
  local home line
  for home; do
    [[ -x $home/bin/javac && -r $home/release ]] || continue
    while read -r line; do
      [[ $line == 'JAVA_VERSION="25'[.\"]* ]] && export JAVA_HOME=$home && return
    done <"$home/release"
  done
  return 1
}

# install_tool PACKAGE FOLDER ADVICE
install_tool() {
  command -v micromamba >/dev/null || die "$3"
  echo "abovo: installing $1 in $2" >&2
  micromamba create -q -y -p "$2" -c conda-forge "$1" >&2 </dev/null || die "that failed. $3"
}

find_jdk() {
  try_jdks "${JAVA_HOME:-}" /usr/lib/jvm/* "$TOOLS/jdk/lib/jvm" /opt/java/* "${HOME:-}"/.sdkman/candidates/java/* \
    /Library/Java/JavaVirtualMachines/*/Contents/Home && return
  local javac
  javac=$(command -v javac) && javac=$(realpath "$javac") && try_jdks "${javac%/bin/javac}" && return
  local advice='JDK 25 is needed: install Temurin 25 or your system package openjdk-25-jdk, and set JAVA_HOME to it'
  install_tool 'openjdk=25' "$TOOLS/jdk" "$advice"
  try_jdks "$TOOLS/jdk/lib/jvm" || die "$advice"
}

maven() {
  local mvn
  if ! mvn=$(command -v mvn); then
    mvn=$TOOLS/maven/bin/mvn
    [[ -x $mvn ]] || install_tool maven "$TOOLS/maven" 'Maven 3.8 or later is needed: install your system package maven'
  fi
  (cd "$ROOT" && "$mvn" -B -ntp -Dstyle.color=never "$@" </dev/null)
}
