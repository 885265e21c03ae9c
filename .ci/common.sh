# Shared by the scripts that use the built jars as a stranger would. Sourced, not run.
root=$(cd "$(dirname "${BASH_SOURCE[0]}")/.." && pwd)
repository=$root/target/repository
quick_jvm='-XX:TieredStopAtLevel=1 -XX:+UseSerialGC'
work=$(mktemp -d)
trap 'kill $(jobs -p) 2>/dev/null || true; rm -rf "$work"' EXIT
export PATH=${JAVA_HOME:+$JAVA_HOME/bin:}$PATH

fail() { echo "$(basename "$0"): $*" >&2; exit 1; }

# Writes to a repository of its own, and reads from the user's whatever that one lacks.
maven() {
  MAVEN_OPTS="$quick_jvm ${MAVEN_OPTS-}" \
    "$root/mvnw" -B -q -Dmaven.repo.local="$repository" -Dmaven.repo.local.tail="$HOME/.m2/repository" "$@"
}

# Prints the README's game.
first_game() { sed -n '/^```java$/,/^```$/{/^```/!p;}' "$root/README.md"; }

# Runs a command that starts the README's game twice, as host and as guest, and demands one final hash.
play() {
  local port=$((20000 + RANDOM % 10000)) hash
  local peer=(env JAVA_TOOL_OPTIONS="-Dport=$port $quick_jvm ${JAVA_TOOL_OPTIONS-}" timeout 60 "$@")
  "${peer[@]}" > "$work/host.log" 2>&1 &
  "${peer[@]}" 127.0.0.1:$port > "$work/guest.log" 2>&1 || fail "the guest failed: $(cat "$work"/{guest,host}.log)"
  wait $! || fail "the host failed: $(cat "$work/host.log")"
  # The match would go on without Aeron, and hide a recipe that breaks it.
  ! grep -h 'plain datagrams' "$work"/{host,guest}.log || fail "Aeron didn't start"
  hash=$(tail -n 1 "$work/host.log")
  [[ $hash =~ ^[0-9a-f]{64}$ && $hash == "$(tail -n 1 "$work/guest.log")" ]] ||
    fail "the peers disagree: $(cat "$work"/{host,guest}.log)"
  echo "Both peers ended at $hash"
}
