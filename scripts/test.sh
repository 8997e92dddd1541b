#!/usr/bin/env bash
# Runs every linter and test. A check whose tool is missing is skipped and named at the end;
# under CI=true that is a failure.
set -euo pipefail
cd "$(dirname "$(realpath "${BASH_SOURCE[0]}")")/.."

if ! command -v cargo >/dev/null; then
    echo "test.sh: cargo is missing: install Rust from https://rustup.rs" >&2
    exit 2
fi
work=$(mktemp -d)
trap 'rm -rf "$work"' EXIT
touch "$work/log"
problem=problems/3001-minimum-moves-to-capture-the-queen

# can_run CHECK PROBE...: announces the check, or notes it as skipped if the probe fails.
can_run() {
    if "${@:2}" >/dev/null 2>&1; then
        echo "== $1"
    else
        echo "SKIPPED $1: no $2" >>"$work/log"
        return 1
    fi
}

cargo fetch --locked # Some tests build other projects from these crates, offline.

if can_run rustfmt rustfmt --version; then
    cargo fmt --check
    rustfmt --check --edition 2024 benches/*.rs tests/{formulations,habits}/*.rs \
        "$problem"/{drivers,templates,templates/icpc,wrong}/*.rs
fi
if can_run clippy cargo-clippy --version; then
    cargo clippy --locked --all-targets -- --deny warnings
    # The Rust outside the crate is linted as the whole programs that it goes into.
    cargo run --quiet --locked --bin queen-kit -- export icpc "$work/package" >/dev/null
    cp "$problem/drivers/driver.rs" "$work"
    cp "$problem/wrong/blocking-ignored.rs" "$work/queen_user.rs"
    for program in benches/*.rs "$work"/{driver.rs,package/{input_validators,submissions/*}/*.rs}; do
        # The plain export keeps to Rust 1.31, which has no "{name}" in format strings.
        clippy-driver --edition 2024 --deny warnings --allow clippy::uninlined_format_args \
            --emit metadata --out-dir "$work" "$program"
    done
fi
if can_run shellcheck shellcheck --version; then
    shellcheck .ci/run scripts/*.sh
fi
python=(benches/*.py "$problem"/{drivers,solutions}/*.py)
if can_run ruff ruff --version; then
    ruff check --no-cache "${python[@]}"
    ruff format --no-cache --check "${python[@]}"
fi
if can_run mypy mypy --version; then
    mypy --strict --cache-dir "$work/mypy" "${python[@]}"
fi
if can_run "gofmt and go vet" go version; then
    unformatted=$(gofmt -d "$problem"/drivers/*.go; gofmt -d <"$problem/solutions/solution.go")
    [[ -z $unformatted ]] || { echo "$unformatted"; exit 1; }
    go vet "$problem"/drivers/*.go
fi

echo "== tests"
cargo test --locked --no-fail-fast 2>&1 | tee -a "$work/log"

if grep -o 'SKIPPED .*' "$work/log"; then
    [[ ${CI:-} != true ]] || { echo "test.sh: under CI=true, a skip is a failure" >&2; exit 1; }
    echo "All checks passed, apart from those skipped above."
else
    echo "All checks passed."
fi
