#![allow(dead_code)] // Each test file uses some of this.

use std::fs::{self, File};
use std::io::{Read, Write};
use std::os::fd::FromRawFd;
use std::path::{Path, PathBuf};
use std::process::{Child, Stdio};
use std::sync::LazyLock;
use std::time::{Duration, Instant};

use assert_cmd::Command;
use capture_the_queen::{position::Position, search::shortest_capture};
use serde_json::Value;

pub const ROOT: &str = env!("CARGO_MANIFEST_DIR");
pub const PROBLEM: &str =
    concat!(env!("CARGO_MANIFEST_DIR"), "/problems/3001-minimum-moves-to-capture-the-queen");
pub const QUEEN: &str = env!("CARGO_BIN_EXE_queen");
pub const KIT: &str = env!("CARGO_BIN_EXE_queen-kit");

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

    /// Exit code 2, with `text` on stderr.
    #[track_caller]
    pub fn refuses(self, text: &str) -> Self {
        assert!(self.stderr.contains(text), "no {text:?} in:\n{}\n{}", self.stdout, self.stderr);
        self.exits(2)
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
        command.current_dir(self.path("")).env("TMPDIR", self.path("tmp"));
        for name in
            ["QUEEN_TESTCASES", "NO_COLOR", "CLICOLOR", "CLICOLOR_FORCE", "PYTHONUNBUFFERED"]
        {
            command.env_remove(name);
        }
        command.env("TERM", "xterm");
        command
    }

    pub fn command(&self, program: impl AsRef<Path>) -> Command {
        Command::from_std(self.process(program))
    }

    /// Runs `queen-kit`, and sees that it leaves no temporary file.
    pub fn kit(&self, arguments: &[&str]) -> Ran {
        let ran = run(self.command(KIT).args(arguments));
        self.assert_tidy();
        ran
    }

    /// `queen-kit test OPTIONS -- sh -c SCRIPT`
    pub fn judge(&self, options: &[&str], script: &str) -> Ran {
        self.kit(&[&["test"], options, &["--", "sh", "-c", script]].concat())
    }

    pub fn assert_tidy(&self) {
        assert_eq!(files_in(self.path("tmp")), [] as [PathBuf; 0]);
    }

    /// Compiles a whole Rust program to `./main`, with warnings denied.
    #[track_caller]
    pub fn compile(&self, rustc: &str, edition: &str, source: &str) {
        self.write("main.rs", source);
        let arguments = ["main.rs", "-O", "-Dwarnings", "--edition", edition];
        run(self.command(rustc).args(arguments)).exits(0);
    }

    /// Whether a process whose id is in the file `pids` still exists.
    pub fn has_survivors(&self) -> bool {
        let pids = self.read("pids");
        assert!(!pids.trim().is_empty());
        pids.split_whitespace().any(|pid| Path::new("/proc").join(pid).exists())
    }
}

pub fn files_in(folder: impl AsRef<Path>) -> Vec<PathBuf> {
    let mut files: Vec<_> = fs::read_dir(folder).unwrap().map(|e| e.unwrap().path()).collect();
    files.sort();
    files
}

/// Whether `tool` is there. If not, the test is named as skipped, or fails under `CI=true`.
pub fn has(tool: &str) -> bool {
    let found = run(Command::new("sh").args(["-c", r#"command -v "$0""#, tool])).code == Some(0);
    if !found {
        assert!(std::env::var("CI").as_deref() != Ok("true"), "{tool} is missing");
        let note = format!("SKIPPED {}: no {tool}\n", std::thread::current().name().unwrap());
        // Straight to stderr, past the harness's capture.
        std::io::stderr().write_all(note.as_bytes()).unwrap();
    }
    found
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

/// A program whose stdin, stdout and stderr are a terminal.
pub struct Terminal {
    pub screen: File,
    child: Child,
}

impl Terminal {
    pub fn start(mut command: std::process::Command) -> Self {
        let (mut near, mut far, null) = (0, 0, std::ptr::null_mut());
        assert_eq!(
            unsafe { libc::openpty(&mut near, &mut far, null, null.cast(), null.cast()) },
            0
        );
        // A copy is closed on exec, which the original is not.
        let [screen, far] =
            [near, far].map(|fd| unsafe { File::from_raw_fd(fd) }.try_clone().unwrap());
        let end = || Stdio::from(far.try_clone().unwrap());
        Self { screen, child: command.stdin(end()).stdout(end()).stderr(end()).spawn().unwrap() }
    }

    /// All that is shown up to `text`.
    pub fn read_until(&mut self, text: &str) -> String {
        let (mut seen, mut byte) = (Vec::new(), [0]);
        while !seen.ends_with(text.as_bytes()) {
            let mut polled = libc::pollfd {
                fd: std::os::fd::AsRawFd::as_raw_fd(&self.screen),
                events: libc::POLLIN,
                revents: 0,
            };
            let is_ready = unsafe { libc::poll(&mut polled, 1, 60_000) } == 1;
            let is_read = is_ready && self.screen.read_exact(&mut byte).is_ok();
            assert!(is_read, "no {text:?} in {:?}", String::from_utf8_lossy(&seen));
            seen.push(byte[0]);
        }
        String::from_utf8(seen).unwrap()
    }
}

impl Drop for Terminal {
    fn drop(&mut self) {
        let _ = self.child.kill();
        let _ = self.child.wait();
    }
}

pub fn seeded() -> proptest::test_runner::Config {
    let rng_seed = proptest::test_runner::RngSeed::Fixed(3001);
    proptest::test_runner::Config {
        cases: 2000,
        rng_seed,
        failure_persistence: None,
        ..Default::default()
    }
}
