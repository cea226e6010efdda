# Shared by the scripts beside it. All its output goes to standard error.
# shellcheck shell=bash
root=$(cd "$(dirname "${BASH_SOURCE[0]}")/.." && pwd)

# listed_packages TASK...: prints what packages.txt lists for those tasks, one a line.
listed_packages() {
  local task
  for task in "$@"; do
    sed -n "s/^$task //p" "$root/scripts/packages.txt" | tr ' ' '\n'
  done
}

# install_packages TASK...: installs what packages.txt lists for those tasks, if it is missing.
install_packages() {
  local package wanted missing=() as_root=()
  # The bash of macOS has no mapfile.
  read -r -a wanted <<<"$(listed_packages "$@" | tr '\n' ' ')"
  if ! command -v apt-get >/dev/null; then
    if [[ -x $root/build/gridtally ]]; then
      return
    elif command -v brew >/dev/null; then
      listed_packages brew | xargs brew install
    else
      echo "gridtally needs these, by their Debian names: ${wanted[*]}"
    fi
    return
  fi
  local installed
  installed=$(dpkg-query -W -f '${db:Status-Status} ${Package}\n' "${wanted[@]}" 2>/dev/null || true)
  for package in "${wanted[@]}"; do
    grep -qxF "installed $package" <<<"$installed" || missing+=("$package")
  done
  ((${#missing[@]})) || return 0
  ((EUID == 0)) || as_root=(sudo)
  echo "Installing with ${as_root[*]:+sudo }apt-get: ${missing[*]}"
  "${as_root[@]}" apt-get update -qq
  "${as_root[@]}" env DEBIAN_FRONTEND=noninteractive apt-get install -y -qq --no-install-recommends "${missing[@]}"
} >&2 </dev/null

# configure [-DNAME=VALUE...]: sets up build/, if it is new or an option is given.
configure() {
  local generator=()
  [[ -f $root/build/CMakeCache.txt ]] || ! command -v ninja >/dev/null || generator=(-G Ninja)
  if (($#)) || [[ ! -f $root/build/build.ninja && ! -f $root/build/Makefile ]]; then
    cmake -S "$root" -B "$root/build" --log-level=WARNING ${generator[@]+"${generator[@]}"} "$@"
  fi
} >&2 </dev/null

# build_jobs: one for each core, but no more than there is memory for.
build_jobs() {
  local cores pages room
  cores=$(getconf _NPROCESSORS_ONLN)
  pages=$(getconf _PHYS_PAGES 2>/dev/null) || { echo "$cores"; return; }
  room=$((pages * $(getconf PAGE_SIZE) / 1500000000))
  echo $((room < 1 ? 1 : room < cores ? room : cores))
}

# build TARGET...: builds what is stale, and is silent if nothing is.
build() {
  cmake --build "$root/build" --parallel "$(build_jobs)" --target "$@" |
    sed -u '/^ninja: no work to do/d; /Re-checking globbed/d'
} >&2 </dev/null

# conda_environment NAME PACKAGE...: makes build/NAME from conda-forge, if it is missing.
conda_environment() {
  [[ ! -d $root/build/$1/conda-meta ]] || return 0
  command -v micromamba >/dev/null || { echo "this needs micromamba, to fetch: ${*:2}"; return 1; }
  micromamba create -q -y -p "$root/build/$1" --override-channels -c conda-forge "${@:2}"
} >&2 </dev/null
