#!/usr/bin/env bash
# Measures each speed target against its baseline, side by side, by medians. Every timed command
# has its output checked. Exits 1 if a target is missed. See docs/performance.md.
set -euo pipefail
CDPATH='' cd -P "$(dirname "${BASH_SOURCE[0]}")/.."

gnu_time=$(command -v gtime || echo /usr/bin/time)
for tool in cargo git gcc g++ python3 javac node go tsc dotnet kotlinc hyperfine "$gnu_time"; do
    command -v "$tool" >/dev/null || { echo "bench.sh: install $tool first" >&2; exit 2; }
done
root=$PWD
problem=$root/problems/3001-minimum-moves-to-capture-the-queen
assets=$root/src/kit/assets
target=$(mkdir -p "${CARGO_TARGET_DIR:-target}" && cd "${CARGO_TARGET_DIR:-target}" && pwd)
cargo build --quiet --release --locked --target-dir "$target"
if ! command -v oj >/dev/null && [[ ! -x $target/oj/bin/oj ]]; then
    python3 -m venv "$target/oj"
    "$target/oj/bin/pip" install --quiet online-judge-tools==11.5.1 setuptools
fi
# The interpreter itself, so that a version manager's shim is timed on neither side.
python=$(python3 -c 'import sys; print(sys.executable)')
export PATH=$target/release:${python%/*}:$PATH:$target/oj/bin

unset PYTHONUNBUFFERED # It would slow the baseline alone.

work=$(mktemp -d "${TMPDIR:-/tmp}/queen-bench.XXXXXX")
trap 'rm -rf "$work"' EXIT
cd "$work"
cp "$problem"/solutions/* "$assets"/c/{call.c,prelude.h} "$root"/benches/* .
gcc -O2 "$root/benches/scanf.c" -o scanf
rustc --edition=2024 -O "$root/benches/bare_loop.rs"
# With this cache, oj does not ask the network for updates.
export XDG_CACHE_HOME=$work/cache
mkdir -p cache/online-judge-tools
printf '{"%s":{"time":9999999999,"version":"%s"},"%s":{"time":9999999999,"version":"%s"}}' \
    online-judge-tools 11.5.1 online-judge-api-client 10.10.1 >cache/online-judge-tools/pypi.json

# The right answers are the search's, taken from the problem package.
queen-kit export icpc package >/dev/null
cp package/data/secret/every-position.in all.in
cp package/data/secret/every-position.ans all.out
repeat() { awk -v n="$2" '{ line[NR] = $0 } END { for (i = 0; i < n; i++) print line[i % NR + 1] }' "$1"; }
mkdir 500 5000 50000 huge
for end in in out; do
    repeat "all.$end" 1000000 >"1m.$end"
    repeat "all.$end" 10000000 >"10m.$end"
    for n in 500 5000 50000; do
        awk -v n="$n" -v end="$end" \
            'NR % int(249984 / n) == 0 && ++kept <= n { file = n "/" kept "." end; print >file; close(file) }' "all.$end"
    done
    head -c $((50 << 20)) "10m.in" >"huge/1.$end"
    echo >"huge/2.$end"
done
sync

missed=0
# row NAME VALUE OPERATOR TARGET [NOTE]
row() {
    local mark=ok
    awk "BEGIN { exit !($2 $3 $4) }" || { mark=MISSED; missed=1; }
    printf '%-44s %7.2f  %2s %-5s %-6s %s\n' "$1" "$2" "$3" "$4" "$mark" "${5:-}"
}
# race NAME OPERATOR TARGET ROUNDS COMMAND CHECK COMMAND CHECK [SECONDS]: the first's time over the
# second's. With SECONDS, taking that much longer also meets the target.
# The two take turns, so that a slow spell of the machine falls on both.
race() {
    rm -f times.0 times.1
    for ((round = 0; round < $4; round++)); do
        hyperfine --style none --runs 1 --export-csv round.csv "$5 >0.txt 2>&1" "$7 >1.txt 2>&1"
        if ! $6 0.txt || ! $8 1.txt; then
            echo "bench.sh: wrong output in: $1" >&2
            exit 2
        fi
        # The time is counted from the last column, as a command may have commas in it.
        awk -F, 'NR > 1 { print $(NF - 6) >> ("times." (NR - 2)) }' round.csv
    done
    local one other
    one=$(sort -g times.0 | sed -n "$((($4 + 1) / 2))p")
    other=$(sort -g times.1 | sed -n "$((($4 + 1) / 2))p")
    local goal=$3
    [[ -z ${9:-} ]] || goal=$(awk "BEGIN { more = 1 + $9 / $other; printf \"%.2f\", (more > $3 ? more : $3) }")
    row "$1" "$(awk "BEGIN { print $one / $other }")" "$2" "$goal" "$(printf '%.3f s / %.3f s' "$one" "$other")"
}
# together NAME TARGET TIME COMMAND CHECK COMMAND CHECK: the same for work that is too long to take
# turns. The two run at once, with one job each. TIME is a sum in GNU time's format, such as %U+%S.
together() {
    "$gnu_time" -f "$3" -o times.0 bash -c "$4" >0.txt 2>&1 &
    local first=$!
    if ! { "$gnu_time" -f "$3" -o times.1 bash -c "$6" >1.txt 2>&1 && wait "$first" && $5 0.txt && $7 1.txt; }; then
        echo "bench.sh: wrong output in: $1" >&2
        exit 2
    fi
    row "$1" "$(awk "BEGIN { print ($(<times.0)) / ($(<times.1)) }")" '<=' "$2" "$(<times.0) s / $(<times.1) s"
}
peak_mib() { "$gnu_time" -f %M -o peak "$@" >output 2>errors && awk '{ print $1 / 1024 }' peak; }

test_500='queen-kit test 500 --jobs 2'
race "test, 500 cases / bare loop" '<=' 1.3 21 \
    "$test_500" 'grep -q ^500.passed,.0' './bare_loop 500 queen' 'grep -q ^500.passed'
race "oj / test, 500 cases" '>=' 8 5 \
    'oj test -d 500 -c queen -t 2 -j 2' 'grep -q success.*500.cases' "$test_500" 'grep -q ^500.passed,.0'
race "queen, 10 million / scanf" '<=' 1.0 5 \
    'queen <10m.in' 'cmp 10m.out' './scanf <10m.in' 'cmp 10m.out'
race "check solution.py / bare Python" '<=' 2 11 \
    'queen-kit check solution.py' 'grep -q ^AC' 'python3 bare.py solution.py <all.in' 'cmp all.out'

# against_bare FILE COMMAND: `check FILE` against a build with the same flags and a bare loop.
against_bare() {
    race "check $1 / bare loop" '<=' 1.5 7 "queen-kit check $1" 'grep -q ^AC' "{ $2; }" 'grep -qx 420112' 0.5
}
cp "$root/tests/fixtures/right.rs" solution.rs
queen-kit export leetcode solution.rs | cat - calls.rs >loop.rs
echo 'struct Solution;' >>loop.rs
cat solution.js calls.js >loop.js
cat calls.go solution.go >loop.go
cp solution.c queen_user.c
cat "$assets/c/headers.hpp" prelude.h >prelude.hpp
cc_flags='-O1 -fno-finite-loops -g1 -fsanitize=address,undefined -fno-sanitize-recover=all calls.c'
java_flags='-XX:-UsePerfData -XX:+UseSerialGC'
export ASAN_OPTIONS=detect_leaks=0
against_bare solution.rs 'rustc --edition=2024 -Copt-level=2 loop.rs && ./loop'
against_bare solution.py 'python3 calls.py'
against_bare solution.c "gcc -std=gnu11 -include prelude.h $cc_flags && ./a.out"
against_bare Solution.java "javac ${java_flags//-XX/-J-XX} -J-XX:TieredStopAtLevel=1 \
    Solution.java Calls.java && java $java_flags -Xmn32m -cp . Calls"
against_bare solution.js 'node loop.js'
# Go would reuse the last program if nothing had changed, so each round has a new constant.
against_bare solution.go "echo var _ = \$\$ >>loop.go && go build loop.go && ./loop"

mkdir ts
cp "$assets"/typescript/{tsconfig.json,globals.d.ts} ts
cat solution.ts calls.js >ts/queen_user.ts
against_bare solution.ts 'tsc --project ts && node ts/queen_user.js'

export DOTNET_EnableDiagnostics=0 DOTNET_SYSTEM_GLOBALIZATION_INVARIANT=1
sdk=$(dotnet --list-sdks | sed -n '$s|^\(.*\) \[\(.*\)\]$|\2/\1|p')
major=$(basename "$sdk" | cut -d. -f1)
grep -v -e -main: "$assets/csharp/options.rsp" >options.rsp
printf -- '-r:"%s"\n' "$sdk"/../../packs/Microsoft.NETCore.App.Ref/*/ref/"net$major.0"/*.dll >>options.rsp
sed "s/VERSION/$major.0.0/" "$assets/csharp/driver.runtimeconfig.json" >loop.runtimeconfig.json
against_bare Solution.cs \
    "dotnet '$sdk/Roslyn/bincore/csc.dll' -noconfig @options.rsp -out:loop.dll Calls.cs Solution.cs && dotnet loop.dll"

kotlin_flags='-J-XX:+UseSerialGC -J-XX:-UsePerfData -J-XX:TieredStopAtLevel=1 -nowarn -include-runtime -no-reflect'
against_bare Solution.kt \
    "kotlinc $kotlin_flags -d loop.jar calls.kt Solution.kt && java $java_flags -Xmn32m -cp loop.jar CallsKt"

# The first check precompiles the headers. Then each round edits the file, and both sides build that.
cp solution.cpp queen_user.cpp
queen-kit check queen_user.cpp >/dev/null 2>&1
race "check C++ after an edit / bare loop" '<=' 0.5 7 \
    "echo int edit_\$\$\; >>queen_user.cpp && queen-kit check queen_user.cpp" 'grep -q ^AC' \
    "{ g++ -std=gnu++2b -include prelude.hpp $cc_flags && ./a.out; }" 'grep -qx 420112'

mkdir eight
for n in {1..8}; do cp solution.py "eight/$n.py"; done
race "check of 8 Python files / 8 checks" '<=' 0.7 7 \
    'queen-kit check --jobs 2 eight/*.py' 'grep -q ^8.passed,.0' \
    "for file in eight/*.py; do queen-kit check \$file || exit; done" 'grep -q ^AC'

# The first build, against that of the release before the profile was tuned.
released=74576bc
mkdir checkout released
cp -R "$root"/{Cargo.toml,Cargo.lock,build.rs,problems,scripts,src,testcases,tests} checkout
git -C "$root" archive "$released" | tar -x -C released
unset CARGO_TARGET_DIR
for tree in checkout released; do
    cargo fetch --quiet --locked --manifest-path "$tree/Cargo.toml"
done
together "first judge.sh: CPU time / $released's" 0.75 %U+%S \
    'CARGO_BUILD_JOBS=1 checkout/scripts/judge.sh' 'grep -q passed,.0.failed' \
    'CARGO_BUILD_JOBS=1 released/scripts/judge.sh' 'grep -q passed,.0.failed'

cp "$root/tests/fixtures/walks-for-ever.py" .
race "check of a hang / the time limit" '<=' 3 3 \
    '! queen-kit check walks-for-ever.py' 'grep -q ^TLE.at' 'sleep 2' 'cmp /dev/null'

# against_released NAME TARGET ROUNDS COMMAND CHECK, where COMMAND has @ for the folder of the binaries.
against_released() {
    race "$1 / $released's" '<=' "$2" "$3" "${4//@/checkout/target/release}" "$5" "${4//@/released/target/release}" "$5"
}
against_released "check of a hang" 0.72 1 '! @/queen-kit check walks-for-ever.py' 'grep -q ^TLE.at'
against_released "check solution.js" 1.1 15 '@/queen-kit check solution.js' 'grep -q ^AC'
against_released "test, 500 cases" 1.1 21 '@/queen-kit test 500 --jobs 2' 'grep -q ^500.passed,.0'
against_released "queen, 1 million" 1.1 15 '@/queen <1m.in' 'cmp 1m.out'

# Each round saves a new src/lib.rs.
edit_in() { echo "sed \"s/a == e ||/a + \$\$ == e + \$\$ ||/\" solution.rs >$1/src/lib.rs && $1/scripts/judge.sh"; }
queen-kit export plain solution.rs >plain.rs
race "judge.sh after an edit / rustc -O" '<=' 10 7 \
    "$(edit_in checkout)" 'grep -q passed,.0.failed' 'rustc -O plain.rs' 'cmp /dev/null'
race "judge.sh after an edit / $released's" '<=' 1.1 7 \
    "$(edit_in checkout)" 'grep -q passed,.0.failed' "$(edit_in released)" 'grep -q passed,.0.failed'

for n in 1000 10000; do
    sed 's/let rook_lined_up/h0(); &/' solution.rs >"chain-$n.rs"
    awk -v n="$n" 'BEGIN { for (i = 0; i < n; i++) printf "fn h%d() { %s }\n", i, (i + 1 < n ? "h" i + 1 "()" : "") }' \
        >>"chain-$n.rs"
done
# Growth is "about ten times": a tenth is allowed for noise.
race "test, 5,000 cases / 500" '<=' 11 7 \
    'queen-kit test 5000 --jobs 2' 'grep -q ^5000.passed,.0' "$test_500" 'grep -q ^500.passed,.0'
race "export, 10,000 helpers / 1,000" '<=' 11 5 \
    'queen-kit export plain chain-10000.rs' 'grep -q h9999' 'queen-kit export plain chain-1000.rs' 'grep -q h999'
race "queen, 10 million / 1 million" '<=' 11 7 \
    'queen <10m.in' 'cmp 10m.out' 'queen <1m.in' 'cmp 1m.out'

peak=$(peak_mib queen <10m.in)
row "queen, 10 million: MiB" "$peak" '<' 16
peak=$(peak_mib queen-kit test 5000 --jobs 2)
row "test, 5,000 cases: MiB" "$peak" '<' 32
# many_cases NAME ARGUMENTS, where ARGUMENTS has @ for the folder. The two sides judge the same files,
# from memory, so that the disk favours neither.
for n in {0..9}; do
    mkdir "tenth-$n"
    ln 50000/*"$n".{in,out} "tenth-$n"
done
many_cases() {
    find 50000 tenth-? -type f -exec cat {} + >/dev/null
    together "test, 50,000 cases / ten tenths, $1" 1.1 %e \
        "'$gnu_time' -f %M -o peak queen-kit test --jobs 1 ${2//@/50000}" 'grep -q ^50000.passed,.0' \
        "for d in tenth-?; do queen-kit test --jobs 1 ${2//@/\$d} || exit; done" 'grep -q ^5000.passed,.0'
    row "test, 50,000 cases, $1: MiB" "$(awk '{ print $1 / 1024 }' peak)" '<' 64
}
many_cases "by guess" @
many_cases "by patterns" '--input "@/{}.in" --answer "@/{}.out"'
peak=$(peak_mib queen-kit test huge --jobs 1 --tolerance 1e-6 -- cat)
row "test --tolerance, 50 MiB in and out: MiB" "$peak" '<' 32
peak=$(peak_mib queen-kit test huge --jobs 1 --json -- cat)
row "test, 50 MiB in and out: MiB" "$peak" '<' 32
shown=$(grep -o '"memory_kib":[0-9]*' output | awk -F: 'END { print $2 / 1024 }')
peak=$(peak_mib cat <huge/2.in)
row "cat's memory after that: shown / GNU time's" "$(awk "BEGIN { print $shown / $peak }")" '<=' 1.25 \
    "$(printf '%.1f MiB / %.1f MiB' "$shown" "$peak")"
exit "$missed"
