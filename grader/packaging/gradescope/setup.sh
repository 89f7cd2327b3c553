#!/usr/bin/env bash
# Gradescope runs this once, as root, to build its image: it installs packages and warms the cache.
set -euo pipefail
root=${AUTOGRADER_ROOT:-/autograder}
kit=$root/source/kit
export XDG_CACHE_HOME=$root/source/cache
export FENKIT_JOBS=${FENKIT_JOBS:-1} # Two compilers do not fit in 768 MB.

# Submissions run as another user, who must not get in here.
chmod 700 "$root/source"

bash "$kit/grader/fenkit" grade "$kit/solutions" | tee "$root/source/reference.txt"
if grep -qE '^(FAIL|Not graded)' "$root/source/reference.txt"; then
  echo "The reference solution does not earn full marks here." >&2
  exit 1
fi

# The other correct styles need other precompiled headers.
styles=$(mktemp -d)
trap 'rm -rf -- "$styles"' EXIT
bash "$kit/grader/fenkit" verify --write-variants "$styles"
if [[ -d $styles/correct ]]; then
  bash "$kit/grader/fenkit" grade-class "$styles/correct" --out "$styles/graded" --no-mend
fi
