#!/usr/bin/env bash
# Builds the kit, then runs `queen-kit test` with the given arguments.
# Paths are relative to the current folder; if that has no testcases/, the kit's own serve.
set -euo pipefail
# This script may be linked to from a folder on PATH. Older macOS has no realpath.
script=${BASH_SOURCE[0]}
while [[ -L $script ]]; do
    link=$(readlink "$script")
    [[ $link == /* ]] || link=$(dirname "$script")/$link
    script=$link
done
root=$(CDPATH='' cd -P "$(dirname "$script")/.." && pwd)

if ! cargo --version &>/dev/null; then
    echo "judge.sh: cargo is missing: install Rust from https://rustup.rs" >&2
    exit 2
fi
# Incremental, as `cargo kit` is, so that an edit to src/lib.rs is judged at once.
options=(--release --locked --config profile.release.incremental=true --manifest-path "$root/Cargo.toml")
build() {
    local quiet=--quiet
    [[ ! -t 2 ]] || quiet=
    cargo build "${options[@]}" $quiet || exit 2
}
# The kit prints where Cargo has put it, or fails if it was built from another src/lib.rs.
find_kit() { cargo run --quiet "${options[@]}" --bin queen-kit -- built-in-path; }
build
if ! kit=$(find_kit 2>/dev/null); then
    # Cargo goes by dates, and has missed a file with an old one. Any file of the library will do.
    touch "$root/src/position.rs" || exit 2
    build
    kit=$(find_kit) || exit 2
fi

[[ -d testcases ]] || export QUEEN_TESTCASES=${QUEEN_TESTCASES:-$root/testcases}
# As `cargo run` does, this tells the kit which checkout it is from.
export CARGO_PKG_NAME=capture-the-queen CARGO_MANIFEST_DIR=$root
exec "$kit" test "$@"
