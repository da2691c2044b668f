# Finds or installs the programs that the tests run beside the product, and puts them on PATH. scripts/test reads it.
# shellcheck shell=bash

tools=${XDG_CACHE_HOME:-$HOME/.cache}/fetchcache-test-tools
apt_is_updated=

has() { command -v "$1" >/dev/null; }

install_with_apt() {
  local as_root=(env DEBIAN_FRONTEND=noninteractive)
  has apt-get || return 1
  ((EUID == 0)) || as_root=(sudo "${as_root[@]}")
  [[ -n $apt_is_updated ]] || "${as_root[@]}" apt-get update -qq || return 1
  apt_is_updated=yes
  "${as_root[@]}" apt-get install -y -qq --no-install-recommends "$@" >/dev/null
}

install_with_brew() {
  has brew && brew install "$@" || return 1
  # Homebrew leaves a formula with a version in its name off PATH.
  PATH=$(brew --prefix)/opt/$1/bin:$PATH
}

install_with_conda() {
  local conda
  conda=$(command -v micromamba || command -v mamba || command -v conda) || return 1
  "$conda" create --yes --quiet --prefix "$tools/${1%%=*}" --override-channels --channel conda-forge "$@" >&2
}

# provide NAME CHECK APT BREW CONDA tries each package manager in turn, until the command CHECK passes.
# The last three arguments are package names, and "-" means that this manager has no suitable package.
provide() {
  local name=$1 check=$2 apt=$3 brew=$4 conda=$5 manager
  [[ $conda == - ]] || PATH=$tools/${conda%%=*}/bin:$PATH
  for manager in apt brew conda; do
    eval "$check" >/dev/null 2>&1 && return
    # shellcheck disable=SC2086
    if [[ ${!manager} != - ]] && "install_with_$manager" ${!manager}; then
      echo "Installed $name with $manager." >&2
      hash -r # The shell remembers where it found an older version.
    fi
  done
  eval "$check" >/dev/null 2>&1 && return
  echo "The tests need $name, which neither apt, Homebrew nor conda-forge could install here." \
    "Install it, put it on PATH, and run this again." >&2
  exit 2
}

find_chromium() {
  [[ -n ${CHROMIUM:-} ]] || CHROMIUM=$(command -v chromium || command -v google-chrome ||
    command -v '/Applications/Google Chrome.app/Contents/MacOS/Google Chrome') || return 1
  export CHROMIUM
}

provide_test_tools() {
  provide "a JDK" '"${JAVA_HOME:+$JAVA_HOME/bin/}javac" -version' default-jdk-headless openjdk openjdk=17
  provide Maven 'has mvn' maven maven maven
  provide Redis 'has redis-server || docker info' redis-server redis redis-server
  provide "Node.js 24" 'node -e "process.exit(parseInt(process.versions.node) >= 24 ? 0 : 1)"' - node nodejs=24
  provide promtool 'has promtool' prometheus prometheus prometheus
  provide nginx 'PATH=$PATH:/usr/sbin; has nginx' nginx-light nginx nginx
  provide "Chromium or Chrome" find_chromium chromium google-chrome -
}
