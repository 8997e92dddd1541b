#!/usr/bin/env bash
# Runs every linter and test, and goes on after a failure. At the end it names what failed, and
# what was skipped for a missing tool. Under CI=true, a skip is a failure.
set -uo pipefail
CDPATH='' cd -P "$(dirname "${BASH_SOURCE[0]}")/.." || exit 2

if ! cargo --version &>/dev/null; then
    echo "test.sh: cargo is missing: install Rust from https://rustup.rs" >&2
    exit 2
fi
work=$(mktemp -d "${TMPDIR:-/tmp}/queen-tests.XXXXXX") || exit 2
trap 'rm -rf "$work"' EXIT
touch "$work/log" "$work/failed"
problem=problems/3001-minimum-moves-to-capture-the-queen
kit=src/kit
templates=$kit/assets/export
python=("$problem"/solutions/*.py "$kit"/assets/python/*.py)

# The tests start these two very often, and a version manager's shim can double each start.
link_tool() { [[ ! -x $2 ]] || ln -s "$2" "$work/bin/$1"; }
mkdir "$work/bin"
link_tool rustc "$(rustc --print sysroot)/bin/rustc"
link_tool python3 "$(python3 -c 'import sys; sys.prefix == sys.base_prefix and print(sys.executable)' 2>/dev/null)"
# javac needs a third less time with an archive of its own classes, which Java 13 and later can make.
if javac "-J-XX:ArchiveClassesAtExit=$work/javac.jsa" -d "$work/classes" \
    "$kit"/assets/java/[PQ]*.java "$problem/solutions/Solution.java" &>/dev/null; then
    printf '#!%s\nexec %q %q "$@"\n' "$BASH" "$(command -v javac)" \
        "-J-XX:SharedArchiveFile=$work/javac.jsa" >"$work/bin/javac"
    chmod +x "$work/bin/javac"
fi &
export PATH=$work/bin:$PATH
# Some tests only wait for a time limit to pass, so there is one more thread than there are cores.
export RUST_TEST_THREADS=${RUST_TEST_THREADS:-$(($(getconf _NPROCESSORS_ONLN) + 1))}

# check NAME PROBE...: runs the function NAME, or notes it as skipped if a probe fails. A probe runs
# its tool, since a version manager leaves shims on PATH that start and then fail.
check() {
    for probe in "${@:2}"; do
        if ! $probe </dev/null &>/dev/null; then
            echo "SKIPPED $1: no ${probe%% *}" >>"$work/log"
            return
        fi
    done
    echo "== $1"
    (set -e; "$1") 2>&1 | tee -a "$work/log"
    [[ ${PIPESTATUS[0]} == 0 ]] || echo "FAILED $1" >>"$work/failed"
}

# shellcheck disable=SC2317 # `check` calls these by name.
{
    lint_rustfmt() {
        cargo fmt --check
        for file in benches/*.rs tests/fixtures/{,*/}*.rs "$problem"/wrong/*.rs "$templates"/{,*/}*.rs \
            "$kit"/assets/rust/{call,driver,starter}.rs; do
            diff "$file" <(rustfmt --edition 2024 <"$file")
        done
    }
    lint_clippy() {
        cargo clippy --locked --all-targets -- --deny warnings
        # The Rust outside the crate is linted as the whole programs that it goes into.
        for wrong in "$problem"/wrong/*.rs; do
            echo 'struct Solution;' | cat - "$wrong" "$templates/plain.rs" >"$work/${wrong##*/}"
        done
        echo 'struct Solution;' | cat - "$wrong" "$templates/plain-count.rs" >"$work/plain-count.rs"
        cat "$wrong" "$kit"/assets/rust/{call,driver}.rs >"$work/driver.rs"
        for program in benches/bare_loop.rs "$templates/icpc/validate.rs" "$work"/*.rs; do
            # The plain export keeps to Rust 1.31, which has no "{name}" in format strings.
            clippy-driver --edition 2024 --deny warnings --allow clippy::uninlined_format_args \
                --emit metadata --out-dir "$work" "$program"
        done
    }
    lint_shell() {
        shellcheck .ci/run .ci/*.sh scripts/*.sh
    }
    lint_ruff() {
        ruff check --no-cache "${python[@]}"
        ruff format --no-cache --check "${python[@]}"
        # The fixtures use what LeetCode imports for them, or are wrong on purpose.
        ruff check --no-cache --select E9,W tests/fixtures/*.py
    }
    lint_mypy() {
        mypy --strict --cache-dir "$work/mypy" "${python[@]}"
    }
    lint_go() {
        for file in "$problem"/solutions/*.go "$kit"/assets/go/*.go; do
            diff "$file" <(gofmt <"$file")
        done
        cp "$kit"/assets/go/{driver,main}.go "$work"
        echo 'package main' | cat - "$problem/solutions/solution.go" >"$work/solution.go"
        go vet "$work"/*.go
    }
    lint_typescript() {
        local folder=$kit/assets/typescript
        tsc --noEmit --strict --target es2022 --moduleDetection force \
            "$folder"/{globals.d,starter}.ts "$problem/solutions/solution.ts"
        # The scripts that run it are checked as JavaScript, with Node's names taken on trust.
        tsc --noEmit --allowJs --checkJs --strict false --noUnusedLocals --target es2022 \
            "$folder"/{globals.d.ts,source_lines.cjs} "$kit/assets/javascript/driver.cjs"
    }
    lint_csharp() {
        local sdk
        sdk=$(dotnet --list-sdks | sed -n '$s|^\(.*\) \[\(.*\)\]$|\2/\1|p')
        local assemblies=("$sdk"/../../packs/Microsoft.NETCore.App.Ref/*/ref/*/*.dll)
        DOTNET_SYSTEM_GLOBALIZATION_INVARIANT=1 dotnet "$sdk/Roslyn/bincore/csc.dll" -nologo -warn:9 \
            -warnaserror -main:QueenKit.Driver "-out:$work/driver.dll" "${assemblies[@]/#/-r:}" \
            "$kit/assets/csharp/Driver.cs" "$problem/solutions/Solution.cs"
    }
    lint_kotlin() {
        kotlinc -J-XX:TieredStopAtLevel=1 -Werror -d "$work/kotlin" \
            "$kit"/assets/kotlin/{call,driver,search}.kt "$problem/solutions/Solution.kt"
    }
    tests() {
        cargo fetch --locked # Some tests build other projects from these crates, offline.
        cargo test --locked --no-fail-fast
    }
}

check lint_rustfmt 'rustfmt --version' 'cargo-fmt --version'
check lint_clippy 'cargo-clippy --version' 'clippy-driver --version'
check lint_shell 'shellcheck --version'
check lint_ruff 'ruff --version'
check lint_mypy 'mypy --version'
check lint_go 'go version' 'gofmt -l'
check lint_typescript 'tsc --version'
check lint_csharp 'dotnet --version'
check lint_kotlin 'kotlinc -version'
wait # For javac's archive.
check tests

echo
if grep -o 'SKIPPED .*' "$work/log" | sort -u; then
    skipped=", apart from those skipped above"
    [[ ${CI:-} != true ]] || echo "FAILED: under CI=true, a skip is a failure" >>"$work/failed"
fi
if [[ -s $work/failed ]]; then
    cat "$work/failed"
    exit 1
fi
echo "All checks passed${skipped:-}."
