# shellcheck shell=bash
# What the kit needs, by Debian's and Ubuntu's names, and how to get it. For other scripts to source.
# "a|b" takes the first that the release has. A "?" marks one that the kit can do without.
# shellcheck disable=SC2034

checking_packages=(
  'g++|clang' '?mold' '?bubblewrap' '?gdb' libgtest-dev
  'libboost-regex-dev|libboost-regex1.81-dev|libboost-regex1.83-dev'
)
building_packages=(
  cmake ninja-build libarchive-dev libbz2-dev libcli11-dev libfmt-dev liblzma-dev
  libmagic-dev libpcre2-dev libseccomp-dev libsodium-dev libtomlplusplus-dev libutf8proc-dev
  libzstd-dev nettle-dev nlohmann-json3-dev zlib1g-dev
)
instructor_packages=(libabsl-dev libcsv-dev libpugixml-dev libyaml-dev tzdata)
classroom_packages=(
  libjs-codemirror libmd4c-dev libmd4c-html0-dev libmicrohttpd-dev libqrencode-dev pkg-config
)
demo_packages=(libmicrohttpd-dev pkg-config)
deb_packages=(dpkg-dev file)

say() { printf 'fenkit: %s\n' "$*" >&2; }

is_debian() { command -v dpkg-query > /dev/null && command -v apt-get > /dev/null; }

# Prints the entries of which no alternative is installed.
missing_packages() {
  local installed entry name
  installed=" $(dpkg-query -W -f '${db:Status-Status} ${Package}\n' | sed -n 's/^installed //p' | tr '\n' ' ')"
  for entry in "$@"; do
    for name in ${entry//[?|]/ }; do
      [[ $installed == *" $name "* ]] && continue 2
    done
    printf '%s\n' "$entry"
  done
}

# Prints the first alternative of each entry that this release can install.
available_packages() {
  local entry name
  for entry in "$@"; do
    for name in ${entry//[?|]/ }; do
      if LC_ALL=C apt-cache policy "$name" | grep -A2 -Fx "$name:" | grep -q 'Candidate: [^(]'; then
        printf '%s\n' "$name"
        continue 2
      fi
    done
    if [[ $entry != '?'* ]]; then
      say "this release has no package ${entry//|/ or }. On Ubuntu, is 'universe' enabled?"
      return 1
    fi
  done
}

# Prints the entries as someone would type them after apt-get install.
plain_names() {
  local names=("${@%%|*}")
  echo "${names[*]#\?}"
}

# Installs those of the entries that are missing. Fails if one that is needed stays missing.
install_packages() {
  is_debian || return 0
  local missing chosen answer=y as_root=()
  mapfile -t missing < <(missing_packages "$@")
  ((${#missing[@]} > 0)) || return 0
  say "these packages are missing: $(plain_names "${missing[@]}")"
  if ((EUID != 0)); then
    as_root=(sudo)
    answer=n
    if command -v sudo > /dev/null; then
      printf 'Install them now, with sudo apt-get? [y/N] ' >&2
      read -r answer || echo >&2
    fi
  fi
  if [[ $answer == [yY]* ]]; then
    "${as_root[@]}" apt-get -qq update >&2 < /dev/null || say "trying with the package lists as they are."
    # shellcheck disable=SC2086 # The names hold no spaces.
    chosen=$(available_packages "${missing[@]}") &&
      "${as_root[@]}" env DEBIAN_FRONTEND=noninteractive apt-get -qq -y -o DPkg::Lock::Timeout=300 \
        --no-install-recommends install $chosen >&2 < /dev/null
  fi
  if missing_packages "$@" | grep -qv '^?'; then
    say "to go on, run this as root: apt-get install $(plain_names "${missing[@]}")"
    return 1
  fi
}

# install_for_checking ROOT: what an export's ready-made program needs. It runs at each start, so it
# asks dpkg only if a look at the files finds something amiss. Whoever sets CXX has their own tools.
install_for_checking() {
  local wanted=("${checking_packages[@]}") files=(/usr/include/{boost/regex.hpp,gtest/gtest.h}) file
  [[ -n ${CXX-} ]] && return
  [[ -d $1/solutions ]] && wanted+=(tzdata) && files+=(/usr/share/zoneinfo/UTC)
  [[ -e /usr/bin/clang++ ]] || files+=(/usr/bin/g++)
  for file in "${files[@]}"; do
    if [[ ! -e $file ]]; then
      install_packages "${wanted[@]}"
      return
    fi
  done
}
