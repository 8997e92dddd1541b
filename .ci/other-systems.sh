#!/usr/bin/env bash
# Lints the kit for macOS and Windows, and builds its tests for wine.sh.
# Usage: other-systems.sh FOLDER, where the toolchain is kept. .ci/run installs MinGW.
set -euo pipefail
cross=$1
version=1.96.0
windows=x86_64-pc-windows-gnu
mkdir -p "$cross"

conda() { micromamba create --yes --channel conda-forge --prefix "$@" >/dev/null; }
[[ -x $cross/rust/bin/cargo ]] ||
    conda "$cross/rust" {rust,rust-src,rust-std-{aarch64-apple-darwin,x86_64-pc-windows-msvc}}=$version
[[ -f $cross/win/bin/go.exe ]] ||
    conda "$cross/win" --platform win-64 python=3.12 nodejs=22 openjdk=21 go=1.23
export PATH=$cross/rust/bin:$PATH CARGO_TARGET_DIR=$cross/target

# conda-forge has no standard library for MinGW at this version, so it is built from source.
libraries=$cross/rust/lib/rustlib/$windows/lib
if [[ ! -f $libraries/rsend.o ]]; then
    mkdir -p "$libraries" "$cross/std/src"
    touch "$cross/std/src/lib.rs"
    # Optimising all of it would take longer than it saves. Formatting and parsing are in core.
    printf '%s\n' '[package]' 'name = "nothing"' 'edition = "2024"' '[workspace]' \
        '[profile.release]' 'opt-level = 0' 'package.core.opt-level = 2' >"$cross/std/Cargo.toml"
    RUSTC_BOOTSTRAP=1 cargo build --quiet --release --manifest-path "$cross/std/Cargo.toml" \
        --target $windows --target-dir "$cross/std/out" -Zbuild-std=std,panic_abort,panic_unwind,test
    find "$cross/std/out/$windows/release/deps" -name 'lib*' ! -name 'libnothing-*' -exec cp {} "$libraries" \;
    for object in rsbegin rsend; do
        RUSTC_BOOTSTRAP=1 rustc --target $windows --emit obj -o "$libraries/$object.o" \
            "$cross/rust/lib/rustlib/src/rust/library/rtstartup/$object.rs"
    done
fi

for target in aarch64-apple-darwin x86_64-pc-windows-msvc; do
    echo "== clippy for $target"
    cargo clippy --quiet --locked --all-targets --target $target -- --deny warnings
done

echo "== build for $windows"
CARGO_BUILD_TARGET=$windows cargo test --quiet --locked --no-run
