#!/usr/bin/env bash
# Runs the tests as Windows programs under Wine.
# Usage: wine.sh FOLDER, where other-systems.sh has put the toolchain.
set -euo pipefail
cross=$1
export PATH=$cross/rust/bin:$PATH CARGO_TARGET_DIR=$cross/target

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
    # Under the server that made the prefix, each start of Java would wait ten seconds.
    wineserver --wait
fi

export CARGO_BUILD_TARGET=x86_64-pc-windows-gnu
export CARGO_TARGET_X86_64_PC_WINDOWS_GNU_RUNNER="${launcher[*]} wine"
echo "== tests under Wine"
# One at a time: under Wine, Python needs about half of the default time limit just to start.
# Java is slow there too, so the tests of its rules on LeetCode are left to Linux.
QUEEN_TEST_WINE=1 RUST_TEST_THREADS=1 cargo test --locked --no-fail-fast -- --exact \
    --skip=check_leetcode::java_{gets_pair_and_leetcodes_imports,that_leetcode_cannot_call_is_ce}
echo "== cargo kit test under Wine"
CARGO_PROFILE_RELEASE_OPT_LEVEL=0 cargo kit test | tail -n 1 # Optimising would take a minute.
