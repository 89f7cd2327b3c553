# shellcheck shell=bash
# Builds one of the kit's programs for the launcher. All that it says goes to stderr.

# shellcheck source=grader/scripts/packages.sh
source "${BASH_SOURCE[0]%/*}/packages.sh"

name_what_to_install() {
  say "it needs a C++ compiler (g++ 11 or later), CMake 3.22 and these libraries, with their headers."
  say "On Debian they are: $(plain_names "${student_packages[@]}")"
  [[ -d $1/solutions ]] &&
    say "For instructors also: $(plain_names "${instructor_packages[@]}" "${classroom_packages[@]}")"
  return 1
}

# One line that is redrawn on a terminal; elsewhere, a line for each quarter of the way.
show_progress() {
  local line percent quarters=0
  while IFS= read -r line; do
    # Ninja first counts its look for new files as a build of its own.
    [[ $line != *Re-checking* && $line =~ ^\[\ *([0-9]+)(/([0-9]+)|%)\] ]] || continue
    percent=$((100 * BASH_REMATCH[1] / ${BASH_REMATCH[3]:-100}))
    if [[ -t 2 ]]; then
      printf '\rfenkit: building %3d%% ' "$percent"
    elif ((percent / 25 > quarters)); then
      quarters=$((percent / 25))
      echo "fenkit: building $percent%"
    fi
  done
  if [[ -t 2 ]]; then echo; fi
}

# A compiler takes up to 700 MB.
build_jobs() {
  local cores by_memory
  cores=${FENKIT_JOBS:-$(nproc)}
  by_memory=$(awk '/^MemAvailable/ { print int($2 / 700000) }' /proc/meminfo)
  echo $((by_memory < 1 ? 1 : by_memory < cores ? by_memory : cores))
}

# build_target ROOT BUILD TARGET
build_target() {
  local root=$1 build=$2 target=$3 extra=() generator=()
  local log=$build/build.log
  [[ $target == fenkit-demo ]] && extra=("${demo_packages[@]}")
  [[ $target == fenkit-classroom ]] && extra=("${classroom_packages[@]}")
  install_for_kit "$root" "${extra[@]}" || return 1
  command -v cmake > /dev/null || name_what_to_install "$root" || return 1

  # A build folder that was copied or moved with the kit cannot be used again.
  if ! grep -qsFx "CMAKE_HOME_DIRECTORY:INTERNAL=$root" "$build/CMakeCache.txt" ||
    [[ ! -e $build/configured ]]; then
    find "$build" -mindepth 1 -delete
    command -v ninja > /dev/null && generator=(-G Ninja)
  fi
  say "building $target. The first time, this can take a minute."
  rm -f -- "$build/$target.state" "$build/configured"
  if ! cmake -S "$root" -B "$build" "${generator[@]}" -DBUILD_FENKIT=ON -DBUILD_TESTING=OFF \
    > "$log" 2>&1 < /dev/null || grep -q 'fenkit is left out' "$log"; then
    grep -A4 -E 'CMake Error|is left out' "$log" | grep -vE '^(-- [BCG]|$)' | head -n 12 >&2
    name_what_to_install "$root"
    return 1
  fi
  touch "$build/configured"
  cmake --build "$build" --target "$target" -j "$(build_jobs)" 2>&1 < /dev/null |
    tee -a "$log" | show_progress >&2
  if ((PIPESTATUS[0] != 0)); then
    grep -E 'error|left out' "$log" | head -n 12 >&2
    say "the build failed. All of its output is in $log"
    return 1
  fi
}
