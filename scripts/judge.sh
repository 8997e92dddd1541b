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

if ! command -v cargo >/dev/null; then
    echo "judge.sh: cargo is missing: install Rust from https://rustup.rs" >&2
    exit 2
fi
target=${CARGO_TARGET_DIR:-$root/target}
# Incremental, as `cargo kit` is, so that an edit to src/lib.rs is judged at once.
build=(--release --locked --config profile.release.incremental=true)
build+=(--manifest-path "$root/Cargo.toml" --target-dir "$target")
[[ -t 2 ]] || build+=(--quiet)
cargo build "${build[@]}" || exit 2
# Cargo goes by dates, and mv, cp -p and unzip keep an old one. So the text decides.
kit=$target/release/queen-kit
if [[ $("$kit" built-in-source) != "$(<"$root/src/lib.rs")" ]]; then
    touch "$root/src/position.rs" || exit 2 # Any file of the library will do.
    cargo build "${build[@]}" || exit 2
fi

[[ -d testcases ]] || export QUEEN_TESTCASES=${QUEEN_TESTCASES:-$root/testcases}
# As `cargo run` does, this tells the kit which checkout it is from.
export CARGO_PKG_NAME=capture-the-queen CARGO_MANIFEST_DIR=$root
exec "$kit" test "$@"
