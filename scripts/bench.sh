#!/usr/bin/env bash
# Measures each speed target against its baseline, side by side, by medians. Every timed command
# has its output checked. Exits 1 if a target is missed. See docs/performance.md.
set -euo pipefail
CDPATH='' cd -P "$(dirname "${BASH_SOURCE[0]}")/.."

gnu_time=$(command -v gtime || echo /usr/bin/time)
for tool in cargo gcc g++ python3 javac node go tsc dotnet kotlinc hyperfine "$gnu_time"; do
    { "$tool" --version || "$tool" -version || "$tool" version; } &>/dev/null ||
        { echo "bench.sh: install $tool first" >&2; exit 2; }
done
root=$PWD
problem=$root/problems/3001-minimum-moves-to-capture-the-queen
target=$(mkdir -p "${CARGO_TARGET_DIR:-target}" && cd "${CARGO_TARGET_DIR:-target}" && pwd)
cargo build --quiet --release --locked --target-dir "$target"
if ! command -v oj >/dev/null && [[ ! -x $target/oj/bin/oj ]]; then
    python3 -m venv "$target/oj"
    "$target/oj/bin/pip" install --quiet online-judge-tools==11.5.1 setuptools
fi
# The interpreter itself, so that a version manager's shim is timed on neither side.
python=$(python3 -c 'import sys; print(sys.executable)')
export PATH=$target/release:${python%/*}:$PATH:$target/oj/bin

work=$(mktemp -d "${TMPDIR:-/tmp}/queen-bench.XXXXXX")
trap 'rm -rf "$work"' EXIT
cd "$work"
cp "$problem"/solutions/* "$root"/tests/fixtures/{walks-for-ever,plain-search}.py .
cp "$root/tests/fixtures/right.rs" solution.rs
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
    head -c $((50 << 20)) 10m.in >"huge/1.$end"
done
sync

missed=0
# row NAME VALUE OPERATOR TARGET [NOTE]: a figure with no target has an empty OPERATOR and TARGET.
row() {
    local mark=${4:+ok}
    [[ -z $4 ]] || awk "BEGIN { exit !($2 $3 $4) }" || { mark=MISSED; missed=1; }
    printf '%-44s %7.2f  %2s %-5s %-6s %s\n' "$1" "$2" "$3" "$4" "$mark" "${5:-}"
}
# race NAME OPERATOR TARGET ROUNDS COMMAND CHECK COMMAND CHECK: the first's time over the second's.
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
    row "$1" "$(awk "BEGIN { print $one / $other }")" "$2" "$3" "$(printf '%.3f s / %.3f s' "$one" "$other")"
}
# seconds NAME COMMAND CHECK: the median of five runs, after one that fills the caches.
seconds() {
    hyperfine --style none --warmup 1 --runs 5 --export-csv round.csv "$2 >0.txt 2>&1"
    $3 0.txt || { echo "bench.sh: wrong output in: $1" >&2; exit 2; }
    awk -F, -v name="$1" 'NR > 1 { printf "%-44s %7.2f s\n", name, $(NF - 4) }' round.csv
}
# memory NAME TARGET TEXT COMMAND...: its peak in MiB. Its output must have TEXT.
memory() {
    "$gnu_time" -f %M -o peak "${@:4}" >output 2>errors || true
    grep -q "$3" output || { echo "bench.sh: wrong output in: $1" >&2; exit 2; }
    row "$1: MiB" "$(awk 'END { print $1 / 1024 }' peak)" '<' "$2"
}

test_500='queen-kit test 500 --jobs 2 -- queen'
race "test, 500 cases / bare loop" '<=' 1.5 51 \
    "$test_500" 'grep -q ^500.passed,.0' './bare_loop 500 queen' 'grep -q ^500.passed'
race "oj / test, 500 cases" '' '' 5 \
    'oj test -d 500 -c queen -t 2 -j 2' 'grep -q success.*500.cases' "$test_500" 'grep -q ^500.passed,.0'
race "queen, 10 million / scanf" '<=' 1.0 5 \
    'queen <10m.in' 'cmp 10m.out' './scanf <10m.in' 'cmp 10m.out'

for file in solution.{rs,py,c,cpp,js,ts,go} Solution.{java,cs,kt}; do
    seconds "check $file" "queen-kit check $file" 'grep -q ^AC'
done
# With one job, the whole check runs in one process.
race "check of a search in Python, 2 jobs / 1" '<=' 0.6 1 \
    'queen-kit check plain-search.py --jobs 2' 'grep -q ^AC' 'queen-kit check plain-search.py --jobs 1' 'grep -q ^AC'
race "check of a hang / the time limit" '<=' 2.3 3 \
    '! queen-kit check walks-for-ever.py' 'grep -q ^TLE.at' 'sleep 2' 'cmp /dev/null'
# This program keeps its answers in a buffer, which the hang loses.
queen-kit export plain solution.rs | sed 's/let rook_lined_up/while [a, b, c, d, e, f] == [4, 6, 1, 1, 5, 5] {}; &/' >hangs.rs
rustc -O hangs.rs
race "check --batch of a hang / the time limit" '<=' 2.3 3 \
    '! queen-kit check --batch -- ./hangs' 'grep -q ^TLE.at.4.6.1.1.5.5' 'sleep 2' 'cmp /dev/null'

"$gnu_time" -f '%U %S' -o first env CARGO_TARGET_DIR="$work/first-build" "$root/scripts/judge.sh" >0.txt
awk '{ printf "%-44s %7.2f s\n", "the first judge.sh, in CPU time", $1 + $2 }' first

# Growth is "about ten times": a tenth is allowed for noise.
race "test, 5,000 cases / 500" '<=' 11 7 \
    'queen-kit test 5000 --jobs 2 -- queen' 'grep -q ^5000.passed,.0' "$test_500" 'grep -q ^500.passed,.0'
# A long run meets the machine's slow spells more often than a short one, so both sides take as long.
race "test, 50,000 cases / ten runs of 5,000" '<=' 1.2 3 \
    'queen-kit test 50000 --jobs 2' 'grep -q ^50000.passed,.0' \
    'for run in 1 2 3 4 5 6 7 8 9 10; do queen-kit test 5000 --jobs 2 || exit; done' 'grep -q ^5000.passed,.0'
race "queen, 10 million / 1 million" '<=' 11 7 \
    'queen <10m.in' 'cmp 10m.out' 'queen <1m.in' 'cmp 1m.out'
for n in 1000 10000; do
    sed 's/let rook_lined_up/h0(); &/' solution.rs >"chain-$n.rs"
    awk -v n="$n" 'BEGIN { for (i = 0; i < n; i++) printf "fn h%d() { %s }\n", i, (i + 1 < n ? "h" i + 1 "()" : "") }' \
        >>"chain-$n.rs"
done
race "export, 10,000 helpers / 1,000" '<=' 11 5 \
    'queen-kit export plain chain-10000.rs' 'grep -q h9999' 'queen-kit export plain chain-1000.rs' 'grep -q h999'

memory "queen, 10 million" 16 '^2$' queen <10m.in
memory "test, 50,000 cases" 64 '^50000 passed, 0' queen-kit test 50000 --jobs 2
memory "test, 50,000 cases by patterns" 64 '^50000 passed, 0' \
    queen-kit test --jobs 2 --input '50000/{}.in' --answer '50000/{}.out'
for ((n = 1; n <= 5000; n++)); do cp "50000/$n.out" "50000/$n.wanted"; done
memory "test, 50,000 cases and 5,000 stray files" 64 '^50000 passed, 0' queen-kit test 50000 --jobs 2
memory "test, 50 MiB in and out" 32 '^1 passed, 0' queen-kit test huge --tolerance 1e-6 -- cat
cat >checker.sh <<'END'
cmp -s "$2" "$3"
END
memory "test, a checker on a 50 MiB answer" 32 '^1 passed, 0' queen-kit test huge --checker 'sh checker.sh' -- cat
memory "check --batch, endless output" 64 '^OLE' queen-kit check --batch -- yes 1
exit "$missed"
