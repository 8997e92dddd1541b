#!/usr/bin/env bash
# Runs the tests as Windows programs under Wine.
# Usage: wine.sh FOLDER, where other-systems.sh has put the toolchain.
set -euo pipefail
cross=$1
export PATH=$cross/rust/bin:$PATH CARGO_TARGET_DIR=$cross/target
export CARGO_BUILD_TARGET=x86_64-pc-windows-gnu QUEEN_TEST_WINE=1 RUST_TEST_THREADS=1

# Wine runs in a network namespace of its own, where it can reach nothing.
offline=(unshare --net)
((EUID == 0)) || offline+=(--map-root-user)
export WINEDEBUG=-all LC_ALL=C.UTF-8
win=Z:${cross//\//\\}\\win
export WINEPATH="$win;$win\\bin;$win\\Library\\lib\\jvm\\bin" GOROOT=$win\\go
export PYTHONPATH=Z:${PYTHONPATH:-} NODE_PATH=Z:${NODE_PATH:-}
# No .NET, no browser, and no debugger to open after a crash.
export WINEDLLOVERRIDES='mscoree,mshtml,winedbg.exe='

# cargo_on CORE ARGUMENTS...: runs Cargo with a Wine that has that core to itself.
# Each use of a file is a round trip to Wine's server. From another core, those trips can make
# Python's start longer than the default time limit.
cargo_on() (
    export WINEPREFIX=$cross/prefix-$1
    # Debian's Wine has no preloader to reserve the addresses that Windows fixes. Where Linux puts
    # the heap on one, the process does not start (error 1359). So addresses are not randomised.
    launcher=("${offline[@]}" taskset --cpu-list "$1" setarch --addr-no-randomize)
    trap 'wineserver --kill || true' EXIT
    if [[ ! -f $WINEPREFIX/drive_c/windows/system32/bcryptprimitives.dll ]]; then
        "${launcher[@]}" wineboot --init
        "${launcher[@]}" wine winecfg -v win10 # Node refuses the default, Windows 7.
        x86_64-w64-mingw32-gcc -shared .ci/bcryptprimitives.c -ladvapi32 \
            -o "$WINEPREFIX/drive_c/windows/system32/bcryptprimitives.dll"
        # Under the server that made the prefix, each start of Java would wait ten seconds.
        wineserver --wait
    fi
    CARGO_TARGET_X86_64_PC_WINDOWS_GNU_RUNNER="${launcher[*]} wine" cargo "${@:2}"
)

cores=$(taskset --cpu-list --pid $$) # It ends with a list such as 0-3.
cores=${cores##* }
first=${cores%%[-,]*} last=${cores##*[-,]}
# These take about as long as all the others.
half=(check::{blame,class}:: check::languages::{basics,jvm,python}:: runner::checker::)
# These are slow here, and about logic or wording that is the same on every system.
left_to_linux=(
    check::blame::{go_with,one_stall,state} check::rows::{csv,each}
    check::compile_errors::{a_load,a_method,javas_caret,jetbrains,one_line,the_marked}
    check::languages::jvm::{java_classes,java_gets,java_may,java_that,the_jvms,what_only}
    check::jobs::{a_class,a_slow,kept_state,the_report} check::mistakes::a_mistake check::advice::tests::
    check::program::{batch_blames,batch_counts,ids_and,one_at_a_time}
    check::report::{a_crash_fits,a_wrong_answer,the_last_screen,the_line}
    runner::slowness::{a_program,check_goes,one_true} explain::shows search::tests::
)
skips=("${left_to_linux[@]/#/--skip=}")
status=0

echo "== tests under Wine"
cargo_on "$last" test --locked --test kit -- "${half[@]}" "${skips[@]}" >"$cross/half.log" 2>&1 &
first_half=$!
[[ $first != "$last" ]] || wait "$first_half" || status=1
cargo_on "$first" test --locked --no-fail-fast -- "${half[@]/#/--skip=}" "${skips[@]}" || status=1
wait "$first_half" || status=1
cat "$cross/half.log"
exit "$status"
