# shellcheck shell=bash
# What the scripts here share. They source it from the top of the repository.

# Tools that take minutes to fetch or build outlive a checkout here. It is safe to delete.
# shellcheck disable=SC2034
cache=${XDG_CACHE_HOME:-$HOME/.cache}/dainte

fail() {
    echo "$0: $*" >&2
    exit 1
}

RELEASE=4b25d55

# Puts the last release's files into a folder.
unpack_release() {
    git cat-file -e "$RELEASE^{commit}" 2>/dev/null ||
        fail "the release, commit $RELEASE, is not in this clone; fetch the whole history"
    mkdir -p "$1"
    git archive $RELEASE | tar --extract --directory "$1"
}

# Installs Debian packages, unless they are all there.
need_packages() {
    dpkg -s "$@" >/dev/null 2>&1 && return
    local as_root=()
    [ "$(id -u)" = 0 ] || as_root=(sudo)
    mkdir -p "$cache"
    # Scripts run side by side, and apt does not wait for itself.
    (
        flock 9
        "${as_root[@]}" apt-get update -qq
        "${as_root[@]}" env DEBIAN_FRONTEND=noninteractive apt-get install -y -qq "$@" 9>&-
    ) 9>"$cache/apt.lock"
}

# need_cargo_tool NAME VERSION builds a program into $cache/NAME-VERSION/bin, unless it is there.
# Optimising it takes far longer than it saves on a few small crates, and `--debug` alone is not
# enough where its manifest asks for optimised dependencies.
need_cargo_tool() {
    [ -x "$cache/$1-$2/bin/$1" ] && return
    cargo install --quiet --locked --debug --root "$cache/$1-$2" --version "$2" "$1" \
        --config 'profile.dev.package."*".opt-level=0' --config profile.dev.debug=false \
        --config profile.dev.incremental=false
}
