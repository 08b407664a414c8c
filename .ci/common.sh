# shellcheck shell=bash
# What the scripts here share. They source it from the top of the repository.

# Tools that take minutes to fetch or build outlive a checkout here. It is safe to delete.
# shellcheck disable=SC2034
cache=${XDG_CACHE_HOME:-$HOME/.cache}/dainte

fail() {
    echo "$0: $*" >&2
    exit 1
}

# Installs Debian packages, unless they are all there.
need_packages() {
    dpkg -s "$@" >/dev/null 2>&1 && return
    local as_root=()
    [ "$(id -u)" = 0 ] || as_root=(sudo)
    "${as_root[@]}" apt-get update -qq
    "${as_root[@]}" env DEBIAN_FRONTEND=noninteractive apt-get install -y -qq "$@"
}
