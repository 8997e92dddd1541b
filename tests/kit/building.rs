//! The ways in: `scripts/judge.sh`, `cargo kit` and `cargo install`. Here they use the `dev` profile,
//! so that they share one build of the dependencies with the tests.

use std::fs;
use std::path::Path;
use std::time::{Duration, UNIX_EPOCH};

use crate::common::*;

const TARGET: &str = concat!(env!("CARGO_TARGET_TMPDIR"), "/ways-in");

fn shell(folder: &Folder, script: &str) -> Ran {
    let mut command = folder.command("sh");
    run(command
        .args(["-ec", script, ROOT])
        .env("CARGO_TARGET_DIR", TARGET)
        .env("CARGO_PROFILE_DEV_OPT_LEVEL", "0")
        .env_remove("CARGO_BUILD_TARGET"))
}

/// A folder with the output of `cargo package` unpacked as `source`.
fn packaged() -> Folder {
    let folder = Folder::new();
    let script = r#"cargo package --manifest-path "$0/Cargo.toml" --offline --allow-dirty --no-verify --target-dir out
        mkdir source; tar -xmf out/package/*.crate -C source --strip-components=1"#;
    shell(&folder, script).exits(0);
    for (file, flag) in [
        ("source/scripts/judge.sh", "--release "),
        ("source/.cargo/config.toml", r#""--release", "#),
    ] {
        assert!(folder.read(file).contains(flag));
        folder.write(file, folder.read(file).replace(flag, ""));
    }
    folder
}

/// Cargo uses those that fit, and builds the rest.
fn lend_dependencies(folder: &Folder) {
    if Path::new(TARGET).exists() {
        return;
    }
    let built = shell_words::quote(Path::new(KIT).parent().unwrap().to_str().unwrap());
    let script = format!(
        r#"mkdir -p "$CARGO_TARGET_DIR/debug"; cd "$CARGO_TARGET_DIR"; ln -s debug release
        for part in .fingerprint build deps; do [ ! -d {built}/$part ] || cp -Rp {built}/$part debug; done"#
    );
    shell(folder, &script).exits(0);
}

#[test]
fn each_way_in_works() {
    if has("bash") && has("git") {
        let folder = packaged();
        lend_dependencies(&folder);
        judge_sh_and_cargo_kit_build_what_they_judge(&folder);
        shell(&folder, "cargo install --debug --offline --locked --path source --root root")
            .exits(0);
        install_from_git(&folder);
        fs::remove_dir_all(folder.path("source")).unwrap();
        let script = r#"from_git=$PWD/git-root/bin/queen PATH=$PWD/root/bin:$PATH; mkdir elsewhere; cd elsewhere
            queen-kit add mine 1 1 8 8 2 3; queen-kit explain --svg <testcases/mine.in; queen-kit test
            queen-kit export leetcode >mine.rs; queen-kit check mine.rs --at 1 1 8 8 2 3
            queen-kit check --at 1 1 8 8 2 3 -- "$from_git"; queen-kit test -- queen
            PATH=${PATH%%:*} queen-kit export icpc queen
            test -s queen/data/sample/01-example-1.in"#;
        shell(&folder, script).exits(0).prints("1 passed, 0 failed");
    }
}

/// Cargo must find one package in the repository. `queen-kit` would be a whole second build of the
/// files that `--path` has installed.
fn install_from_git(folder: &Folder) {
    // Cargo keeps a copy of each git URL that it has seen, so this one is always the same.
    let repository = Path::new(env!("CARGO_TARGET_TMPDIR")).join("repository");
    let script = r#"url=${CARGO_TARGET_DIR%/*}/repository; rm -rf "$url"
        cp source/Cargo.toml.orig source/Cargo.toml; cp -r source "$url"
        git -C "$url" init; git -C "$url" add .
        git -C "$url" -c user.name=test -c user.email= -c commit.gpgsign=false commit -m test
        cargo install --debug --locked --git "file://$url" --root git-root --bin queen"#;
    shell(folder, script).exits(0);
    fs::remove_dir_all(repository).unwrap();
}

fn judge_sh_and_cargo_kit_build_what_they_judge(folder: &Folder) {
    shell(folder, "source/scripts/judge.sh").exits(0).prints("example-1").prints(" 0 failed");
    folder.write("mine/a.in", "1").write("mine/a.out", "1");
    shell(folder, "source/scripts/judge.sh mine -- cat").exits(0).prints("1 passed");

    let right = fixture("right.rs");
    let wrong = right.replace("a == e || b == f", "a == e");
    let put_with_old_date = |text: &str| {
        let path = folder.write("source/src/lib.rs", text).path("source/src/lib.rs");
        let date = UNIX_EPOCH + Duration::from_secs(1_000_000_000);
        fs::File::options().write(true).open(path).unwrap().set_modified(date).unwrap();
    };
    put_with_old_date(&wrong);
    shell(folder, "source/scripts/judge.sh").exits(1).prints("WA");
    shell(folder, "cd source; cargo kit export icpc queen").refuses("no right submission");
    assert!(!folder.path("source/queen").exists());
    put_with_old_date(&right);
    let ran = shell(folder, "cd source; cargo kit test");
    ran.refuses("scripts/judge.sh or: cargo clean --release -p capture-the-queen");
    assert_eq!(shell(folder, "cd source; scripts/judge.sh").exits(0).stderr, "");

    folder.write("source/src/lib.rs", "not Rust");
    shell(folder, "source/scripts/judge.sh").refuses("error");
    folder.write(".cargo/config.toml", "[target.'cfg(all())']\nrunner = 'env'");
    folder.write("source/src/lib.rs", right);
    shell(folder, "cd source; cargo kit test").exits(0).prints(" 0 failed");
}

#[test]
fn each_command_has_an_example_and_a_version() {
    let folder = Folder::new();
    let kit =
        ["", "new", "test", "add", "check", "explain", "export"].map(|command| (KIT, command));
    for (program, command) in kit.into_iter().chain([(QUEEN, "")]) {
        let with =
            |flag| run(folder.command(program).args(command.split_whitespace()).arg(flag)).exits(0);
        with("--help").prints("Example");
        with("--version").prints(env!("CARGO_PKG_VERSION"));
    }
}
