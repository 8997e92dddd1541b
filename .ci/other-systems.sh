#!/usr/bin/env bash
# Lints the kit for macOS and Windows, and runs its tests as Windows programs under Wine.
# Usage: other-systems.sh FOLDER, where the toolchain is kept. .ci/run installs Wine and MinGW.
set -euo pipefail
cross=$1
version=1.96.0
windows=x86_64-pc-windows-gnu
mkdir -p "$cross"

conda() { micromamba create --yes --quiet --channel conda-forge --prefix "$@"; }
[[ -x $cross/rust/bin/cargo ]] ||
    conda "$cross/rust" {rust,rust-src,rust-std-{aarch64-apple-darwin,x86_64-pc-windows-msvc}}=$version
[[ -f $cross/win/bin/go.exe ]] ||
    conda "$cross/win" --platform win-64 python=3.12 nodejs=22 openjdk=21 go-nocgo=1.23
export PATH=$cross/rust/bin:$PATH CARGO_TARGET_DIR=$cross/target

# conda-forge has no standard library for MinGW at this version, so it is built from source.
libraries=$cross/rust/lib/rustlib/$windows/lib
if [[ ! -f $libraries/rsend.o ]]; then
    mkdir -p "$libraries" "$cross/std/src"
    touch "$cross/std/src/lib.rs"
    printf '%s\n' '[package]' 'name = "nothing"' 'edition = "2024"' '[workspace]' >"$cross/std/Cargo.toml"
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

# Wine runs in a network namespace of its own, where it can reach nothing.
offline=(unshare --net)
((EUID == 0)) || offline+=(--map-root-user)
# Debian's Wine has no preloader to reserve the addresses that Windows fixes. Where Linux happens to
# put the heap on one, the process does not start (error 1359). So addresses are not randomised.
launcher=("${offline[@]}" setarch --addr-no-randomize)
export WINEPREFIX=$cross/prefix WINEDEBUG=-all LC_ALL=C.UTF-8
win=Z:${cross//\//\\}\\win
export WINEPATH="$win;$win\\bin;$win\\Library\\lib\\jvm\\bin" GOROOT=$win\\go
export PYTHONPATH=Z:${PYTHONPATH:-} NODE_PATH=Z:${NODE_PATH:-}
# No .NET, no browser, and no debugger to open after a crash.
export WINEDLLOVERRIDES='mscoree,mshtml,winedbg.exe='
trap 'wineserver --kill || true' EXIT
if [[ ! -f $WINEPREFIX/drive_c/windows/system32/bcryptprimitives.dll ]]; then
    "${launcher[@]}" wineboot --init
    "${launcher[@]}" wine winecfg -v win10 # Node refuses the default, Windows 7.
    x86_64-w64-mingw32-gcc -shared .ci/bcryptprimitives.c -ladvapi32 \
        -o "$WINEPREFIX/drive_c/windows/system32/bcryptprimitives.dll"
fi

export CARGO_BUILD_TARGET=$windows CARGO_TARGET_X86_64_PC_WINDOWS_GNU_RUNNER="${launcher[*]} wine"
echo "== tests under Wine"
# One at a time: under Wine, Python needs about half of the default time limit just to start.
QUEEN_TEST_WINE=1 RUST_TEST_THREADS=1 cargo test --locked --no-fail-fast
echo "== cargo kit test under Wine"
cargo kit test | tail -n 1
