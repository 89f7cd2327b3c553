# shellcheck shell=bash
# Builds one of the kit's programs for the launcher. All that it says goes to stderr.

# shellcheck source=grader/scripts/packages.sh
source "${BASH_SOURCE[0]%/*}/packages.sh"

can_write() { [[ -d $1 ]] || mkdir -p -- "$1" 2> /dev/null && [[ -w $1 ]]; }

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

# A compiler takes up to 1.2 GB.
build_jobs() {
  local cores by_memory
  cores=${FENKIT_JOBS:-$(nproc)}
  by_memory=$(awk '/^MemAvailable/ { print int($2 / 1200000) }' /proc/meminfo)
  echo $((by_memory < 1 ? 1 : by_memory < cores ? by_memory : cores))
}

name_what_to_install() {
  say "to build itself, it needs a C++ compiler (g++ 11 or later), CMake 3.22 and some libraries."
  say "On Debian they are: $(plain_names "$@")"
  return 1
}

# install_for_building TARGET. Sets `packages` to what that program needs.
install_for_building() {
  packages=("${checking_packages[@]}" "${building_packages[@]}")
  [[ $1 != fenkit-student ]] && packages+=("${instructor_packages[@]}")
  [[ $1 == fenkit-demo ]] && packages+=("${demo_packages[@]}")
  [[ $1 == fenkit-classroom ]] && packages+=("${classroom_packages[@]}")
  install_packages "${packages[@]}" || return 1
  command -v cmake > /dev/null || name_what_to_install "${packages[@]}"
}

# compile SOURCES BUILD TARGET
compile() {
  local sources=$1 build=$2 target=$3 generator=()
  local log=$build/build.log
  # A build folder that was copied or moved with the kit cannot be used again.
  if ! grep -qsFx "CMAKE_HOME_DIRECTORY:INTERNAL=$sources" "$build/CMakeCache.txt" ||
    [[ ! -e $build/configured ]]; then
    find "$build" -mindepth 1 -maxdepth 1 ! -name source -exec rm -rf -- {} +
    command -v ninja > /dev/null && generator=(-G Ninja)
  fi
  say "building $target. The first time, this takes a minute or two."
  rm -f -- "$build/configured"
  if ! cmake -S "$sources" -B "$build" "${generator[@]}" -DBUILD_FENKIT=ON -DBUILD_TESTING=OFF \
    > "$log" 2>&1 < /dev/null || grep -q 'fenkit is left out' "$log"; then
    grep -A4 -E 'CMake Error|is left out' "$log" | grep -vE '^(-- [BCG]|$)' | head -n 12 >&2
    name_what_to_install "${packages[@]}"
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

# build_from_kit ROOT BUILD TARGET
build_from_kit() {
  install_for_building "$3" && compile "$@"
}

# build_from_archive ROOT BUILD TARGET WHY
build_from_archive() {
  local root=$1 build=$2 target=$3
  say "the ready-made program cannot start on this computer (${4:-it gave no reason})."
  say "It will be built from its sources instead, once."
  install_for_building "$target" &&
    rm -rf -- "$build/source" && mkdir -- "$build/source" &&
    (cd -- "$build/source" && cmake -E tar xf "$root/grader/bin/source.zip" --touch) &&
    compile "$build/source" "$build" "$target" &&
    printf %s "$root" > "$build/bin/fenkit-home"
}

# build_if_changed ROOT CACHES TARGET STATE BUILDER [WORD...]. Sets `build` to the folder that has the
# program. STATE changes with its sources, and a build notes the one that it was made from.
build_if_changed() {
  local root=$1 caches=$2 target=$3 state=$1$4
  is_built() {
    [[ -x $build/bin/$target && -f $build/$target.state && $(< "$build/$target.state") == "$state" ]]
  }
  build=$root/.build
  is_built && return
  if ! can_write "$build"; then
    build=$caches/fenkit/build/$(cksum <<< "$root" | cut -d ' ' -f 1)
    if [[ -z $caches ]] || ! can_write "$build"; then
      say "it has to build itself, but can write neither to $root nor to your cache folder."
      say "copy the kit to a folder of yours, or set XDG_CACHE_HOME to such a folder."
      return 1
    fi
  fi
  # shellcheck disable=SC2094 # The folder is opened only to be locked.
  (
    flock -n 9 || { say "waiting for another start to finish the build..." && flock 9; }
    is_built && exit
    rm -f -- "$build/$target.state"
    "$5" "$root" "$build" "$target" "${@:6}" && echo "$state" > "$build/$target.state"
  ) 9< "$build"
}
