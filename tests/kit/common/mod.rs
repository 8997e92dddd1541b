//! Running the kit in a scratch folder, and asserting on what it says.

pub mod litter;
#[path = "../../helper/lock.rs"]
mod lock;
pub mod random;
mod reports;
mod tools;

use std::env::{self, consts::EXE_SUFFIX};
use std::ffi::OsString;
use std::fs;
use std::path::{Path, PathBuf};
use std::sync::LazyLock;
use std::time::{Duration, Instant};

use assert_cmd::Command;
use capture_the_queen::{position::Position, search::shortest_capture};
use serde_json::Value;

pub use reports::*;
pub use tools::*;

pub const ROOT: &str = env!("CARGO_MANIFEST_DIR");
pub const PROBLEM: &str =
    concat!(env!("CARGO_MANIFEST_DIR"), "/problems/3001-minimum-moves-to-capture-the-queen");
pub const QUEEN: &str = env!("CARGO_BIN_EXE_queen");
pub const KIT: &str = env!("CARGO_BIN_EXE_queen-kit");

pub const PYTHON: &str = if cfg!(windows) { "python" } else { "python3" };
/// The options that check LeetCode's first example alone.
pub const ONE: [&str; 2] = ["--at", "1 1 8 8 2 3"];
/// For a test that waits for a TLE. Under Wine, an interpreter's start alone may take seconds.
pub const SHORT_LIMIT: &str = if cfg!(windows) { "--time-limit=3" } else { "--time-limit=1" };
/// The start of LeetCode's method in Rust.
pub const HEAD: &str =
    "pub fn min_moves_to_capture_the_queen(a: i32, b: i32, c: i32, d: i32, e: i32, f: i32) -> i32";

/// `tests/helper/puppet.rs`. Cargo does not build it when tests are picked by name, so it is built
/// here. Under Wine there is no Cargo, and CI builds it first.
pub static PUPPET: LazyLock<String> = LazyLock::new(|| {
    if is_under_wine() {
        return Path::new(KIT).with_file_name("examples").join("puppet.exe").display().to_string();
    }
    let build = ["build", "--example=puppet", "--message-format=json"];
    let built = run(Command::new(env!("CARGO")).current_dir(ROOT).args(build)).exits(0).stdout;
    let mut messages = built.lines().map(|line| serde_json::from_str::<Value>(line).unwrap());
    let puppet =
        messages.find(|it| it["target"]["name"] == "puppet" && it["executable"].is_string());
    puppet.unwrap()["executable"].as_str().unwrap().into()
});

pub fn is_under_wine() -> bool {
    env::var_os("QUEEN_TEST_WINE").is_some()
}

/// The version of Landlock's ABI, as the kernel gives it. It is not above 0 if there is none.
pub fn landlock_abi() -> i64 {
    #[cfg(target_os = "linux")]
    return unsafe { libc::syscall(libc::SYS_landlock_create_ruleset, 0_usize, 0_usize, 1) as _ };
    #[cfg(not(target_os = "linux"))]
    0
}

/// Where the kit cannot confine, it checks a class only with this flag.
pub fn unconfined_if_need_be(arguments: &[&str]) -> Option<&'static str> {
    let checks_files = arguments.first() == Some(&"check") && !arguments.contains(&"--");
    let is_given = arguments.contains(&"--unconfined");
    (checks_files && !is_given && landlock_abi() <= 0).then_some("--unconfined")
}

pub static ALL_INPUT: LazyLock<String> =
    LazyLock::new(|| Position::all().map(|position| format!("{position}\n")).collect());
pub static ALL_ANSWERS: LazyLock<String> = LazyLock::new(|| {
    Position::all().map(|at| format!("{}\n", shortest_capture(at).len())).collect()
});

#[derive(Debug)]
pub struct Ran {
    pub code: Option<i32>,
    pub stdout: String,
    pub stderr: String,
}

impl Ran {
    #[track_caller]
    pub fn exits(self, code: i32) -> Self {
        assert_eq!(self.code, Some(code), "{}\n{}", self.stdout, self.stderr);
        self
    }

    #[track_caller]
    pub fn prints(self, text: &str) -> Self {
        assert!(self.stdout.contains(text), "no {text:?} in:\n{}\n{}", self.stdout, self.stderr);
        self
    }

    #[track_caller]
    pub fn omits(self, text: &str) -> Self {
        assert!(!self.stdout.contains(text), "{text:?} in:\n{}", self.stdout);
        self
    }

    /// With `text` on stderr.
    #[track_caller]
    pub fn notes(self, text: &str) -> Self {
        assert!(self.stderr.contains(text), "no {text:?} in:\n{}\n{}", self.stdout, self.stderr);
        self
    }

    /// Exit code 2, with `text` on stderr.
    #[track_caller]
    pub fn refuses(self, text: &str) -> Self {
        self.notes(text).exits(2)
    }

    #[track_caller]
    pub fn json(&self) -> Value {
        serde_json::from_str(&self.stdout).unwrap_or_else(|_| panic!("not JSON: {self:?}"))
    }
}

pub fn run(command: &mut Command) -> Ran {
    let output = command.timeout(Duration::from_secs(900)).output().unwrap();
    let [stdout, stderr] = [output.stdout, output.stderr].map(|s| String::from_utf8(s).unwrap());
    Ran { code: output.status.code(), stdout, stderr }
}

/// A scratch folder with an awkward name, and the commands that run in it.
pub struct Folder(tempfile::TempDir);

impl Folder {
    pub fn new() -> Self {
        let folder = Self(tempfile::TempDir::with_prefix("dáma 'q' ").unwrap());
        fs::create_dir(folder.path("tmp")).unwrap();
        folder
    }

    pub fn path(&self, name: &str) -> PathBuf {
        self.0.path().join(name)
    }

    pub fn write(&self, name: &str, contents: impl AsRef<[u8]>) -> &Self {
        fs::create_dir_all(self.path(name).parent().unwrap()).unwrap();
        fs::write(self.path(name), contents).unwrap();
        self
    }

    pub fn read(&self, name: &str) -> String {
        fs::read_to_string(self.path(name)).unwrap()
    }

    pub fn case(&self, name: &str, input: impl AsRef<[u8]>, answer: impl AsRef<[u8]>) -> &Self {
        self.write(&format!("testcases/{name}.in"), input);
        self.write(&format!("testcases/{name}.out"), answer)
    }

    pub fn process(&self, program: impl AsRef<Path>) -> std::process::Command {
        let mut command = std::process::Command::new(program.as_ref());
        command.current_dir(self.path(""));
        command.envs(["TMPDIR", "TMP"].map(|name| (name, self.path("tmp"))));
        let colour = ["NO_COLOR", "CLICOLOR", "CLICOLOR_FORCE"];
        for name in ["QUEEN_TESTCASES", "CARGO_PKG_NAME", "PYTHONUNBUFFERED"].iter().chain(&colour)
        {
            command.env_remove(name);
        }
        command.env("TERM", "xterm");
        // The tests share a cache of their own, and build the judges' crates without optimising.
        command.env("XDG_CACHE_HOME", concat!(env!("CARGO_TARGET_TMPDIR"), "/cache"));
        command.env("CARGO_PROFILE_RELEASE_OPT_LEVEL", "0");
        if env::var_os("GOCACHE").is_none() {
            command.envs(dirs::cache_dir().map(|cache| ("GOCACHE", cache.join("go-build"))));
        }
        command
    }

    pub fn command(&self, program: impl AsRef<Path>) -> Command {
        Command::from_std(self.process(program))
    }

    /// Runs `queen-kit`, and sees that it leaves no temporary file.
    pub fn kit(&self, arguments: &[&str]) -> Ran {
        let ran = run(self.command(KIT).args(arguments).args(unconfined_if_need_be(arguments)));
        self.assert_tidy();
        ran
    }

    /// `queen-kit test OPTIONS -- puppet STEPS`
    pub fn judge(&self, options: &[&str], steps: &str) -> Ran {
        self.kit(&[&["test"], options, &["--", &PUPPET, steps]].concat())
    }

    /// The same, from a subfolder.
    pub fn judge_from(&self, place: &str, options: &[&str], steps: &str) -> Ran {
        let mut command = self.command(KIT);
        run(command
            .current_dir(self.path(place))
            .arg("test")
            .args(options)
            .args(["--", &PUPPET, steps]))
    }

    /// Makes `bin/NAME` a program that takes these steps, whatever its arguments.
    pub fn fake(&self, name: &str, steps: &str) -> String {
        self.write(&format!("bin/{name}.steps"), steps);
        let path = self.path("bin").join(format!("{name}{EXE_SUFFIX}"));
        if !path.exists() {
            copy_program(&PUPPET, &path);
        }
        path.to_str().unwrap().into()
    }

    /// Makes `bin/NAME` a shell script, in which NAME is the real tool.
    #[cfg(unix)]
    pub fn wrap(&self, name: &str, script: &str) -> &Self {
        use std::os::unix::fs::PermissionsExt;

        self.write("bin/script", format!("#!/bin/sh\nPATH=${{PATH#*:}}\n{script}\n"));
        let path = self.path("bin").join(name);
        copy_program(self.path("bin/script").to_str().unwrap(), &path);
        fs::set_permissions(path, fs::Permissions::from_mode(0o755)).unwrap();
        self
    }

    /// Runs `queen-kit` with the tools in `bin`.
    pub fn kit_with_bin(&self, arguments: &[&str]) -> Ran {
        run(self.command(KIT).env("PATH", self.bin_first()).args(arguments))
    }

    /// Runs `queen-kit` with nothing on `PATH`. An export is then quicker, as it is not compiled.
    pub fn kit_without_tools(&self, arguments: &[&str]) -> Ran {
        run(self.command(KIT).env("PATH", "/nowhere").env_remove("WINEPATH").args(arguments))
    }

    /// Makes `bin/g++` a g++ whose standard headers are nearly empty, and so quick to parse.
    /// It adds each command line to `bin/log`.
    #[cfg(unix)]
    pub fn light_gpp(&self) -> &Self {
        self.write("bin/include/cstddef", "");
        self.write("bin/include/cstdlib", "#include <stdlib.h>\nnamespace std { using ::abs; }");
        self.write("bin/include/iostream", "namespace std { inline int cout, unitbuf, flush; }").wrap(
            "g++",
            r#"echo "$*" >>"${0%/*}/log"; g++ -nostdinc++ -isystem "${0%/*}/include" $EXTRA "$@""#,
        )
    }

    /// `PATH`, with this folder's `bin` in front.
    pub fn bin_first(&self) -> OsString {
        let path = env::var_os("PATH").unwrap();
        env::join_paths([self.path("bin")].into_iter().chain(env::split_paths(&path))).unwrap()
    }

    pub fn assert_tidy(&self) {
        assert_eq!(fs::read_dir(self.path("tmp")).unwrap().count(), 0, "temporary files are left");
    }

    /// Compiles a whole Rust program to `./main`.
    #[track_caller]
    pub fn compile(&self, rustc: &str, edition: &str, source: &str) {
        self.write("main.rs", source);
        let arguments = ["main.rs", "-O", "--edition", edition];
        run(self.command(rustc).args(arguments)).exits(0);
    }

    /// Whether a puppet that took the step `hold NAME` is still alive.
    pub fn is_held(&self, name: &str) -> bool {
        assert!(self.path(name).exists(), "nothing ever held {name}");
        lock::take(&self.path(name)).is_none()
    }
}

pub fn one_case() -> Folder {
    let folder = Folder::new();
    folder.case("a", "1\n", "1\n");
    folder
}

/// On Unix another process copies: a file that a forking thread has open cannot be run.
pub fn copy_program(from: &str, to: &Path) {
    if cfg!(unix) {
        run(Command::new("cp").arg(from).arg(to)).exits(0);
    } else {
        fs::copy(from, to).unwrap();
    }
}

/// Without hidden files, such as `.DS_Store`.
pub fn files_in(folder: impl AsRef<Path>) -> Vec<PathBuf> {
    let entries = fs::read_dir(folder).unwrap().map(Result::unwrap);
    let shown = entries.filter(|entry| !entry.file_name().as_encoded_bytes().starts_with(b"."));
    let mut files: Vec<_> = shown.map(|entry| entry.path()).collect();
    files.sort();
    files
}

/// A file in `tests/fixtures`. The tests change these, and never `src/lib.rs`.
pub fn fixture(name: &str) -> String {
    fs::read_to_string(format!("{ROOT}/tests/fixtures/{name}")).unwrap()
}

/// Checks a file with an awkward name under `LC_ALL=C`, and sees that nothing is left or changed.
pub fn check(extension: &str, source: &str, options: &[&str]) -> Ran {
    let folder = Folder::new();
    check_with(folder.command(KIT), &folder, extension, source, options)
}

/// The same for a file that does not compile. Such C++ is parsed without the precompiled headers,
/// which takes seconds, so here it gets light ones.
pub fn check_broken(extension: &str, source: &str, options: &[&str]) -> Ran {
    let folder = Folder::new();
    #[cfg(unix)]
    if extension == "cpp" {
        let mut command = folder.light_gpp().command(KIT);
        command.env("PATH", folder.bin_first());
        command.envs(["XDG_CACHE_HOME", "HOME"].map(|name| (name, "/dev/null")));
        return check_with(command, &folder, extension, source, options).exits(1).prints("CE");
    }
    check_with(folder.command(KIT), &folder, extension, source, options).exits(1).prints("CE")
}

fn check_with(
    mut command: Command,
    folder: &Folder,
    extension: &str,
    source: &str,
    options: &[&str],
) -> Ran {
    let quote = if cfg!(windows) { "'" } else { "\"" };
    let name = format!("mine/3001. my {quote}dáma{quote} $x.{extension}");
    folder.write(&name, source);
    if cfg!(unix) {
        command.env("LC_ALL", "C");
    }
    let ran =
        run(command.env_remove("PYTHONDONTWRITEBYTECODE").args(["check", &name]).args(options));
    folder.assert_tidy();
    assert_eq!((files_in(folder.path("mine")).len(), folder.read(&name)), (1, source.into()));
    ran
}

/// How many rows a text takes on a screen of 80 columns.
pub fn rows(text: &str) -> usize {
    text.lines().map(|line| line.chars().count().div_ceil(80).max(1)).sum()
}

pub fn check_fixture(name: &str, options: &[&str]) -> Ran {
    check(name.rsplit('.').next().unwrap(), &fixture(name), options)
}

/// One of the kit's solutions, with a statement at the start of its method.
pub fn solution_that(extension: &str, statement: &str) -> String {
    let read = |name: &str| fs::read_to_string(format!("{PROBLEM}/solutions/{name}")).unwrap();
    let (source, opening) = match extension {
        "rs" => (fixture("right.rs"), "f: i32) -> i32 {"),
        "py" => (read("solution.py"), ") -> int:"),
        "js" => (read("solution.js"), "e, f) {"),
        "ts" => (read("solution.ts"), "f: number): number {"),
        "cs" => (read("Solution.cs"), "int f) {"),
        "kt" => (read("Solution.kt"), "f: Int): Int {"),
        "go" => (read("solution.go"), "f int) int {"),
        "java" => (read("Solution.java"), "int f) {"),
        _ => (read(&format!("solution.{extension}")), "int f) {"),
    };
    assert!(source.contains(opening));
    source.replacen(opening, &format!("{opening}\n        {statement}"), 1)
}

#[track_caller]
pub fn wait_until(mut condition: impl FnMut() -> bool) {
    let started = Instant::now();
    while !condition() {
        assert!(started.elapsed() < Duration::from_secs(120), "it never happened");
        std::thread::sleep(Duration::from_millis(10));
    }
}

pub fn utf16(text: &str) -> Vec<u8> {
    format!("\u{feff}{text}").encode_utf16().flat_map(u16::to_le_bytes).collect()
}
