#!/usr/bin/env bash
# Builds the kit, then runs `queen-kit test` with the given arguments.
# Paths are relative to the current folder; if that has no testcases/, the kit's own serve.
set -euo pipefail
root=$(dirname "$(dirname "$(realpath "${BASH_SOURCE[0]}")")")

if ! command -v cargo >/dev/null; then
    echo "judge.sh: cargo is missing: install Rust from https://rustup.rs" >&2
    exit 2
fi
target=${CARGO_TARGET_DIR:-$root/target}
build=(--release --locked --manifest-path "$root/Cargo.toml" --target-dir "$target")
[[ -t 2 ]] || build+=(--quiet)
cargo build "${build[@]}" || exit 2

[[ -d testcases ]] || export QUEEN_TESTCASES=${QUEEN_TESTCASES:-$root/testcases}
exec "$target/release/queen-kit" test "$@"
