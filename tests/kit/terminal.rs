//! What happens only at a terminal, through a Unix pseudo-terminal.

use std::fs::File;
use std::io::{Read, Write};
use std::os::fd::FromRawFd;
use std::process::{Child, Stdio};

use crate::common::*;

/// A program whose stdin, stdout and stderr are a terminal.
struct Terminal {
    screen: File,
    child: Child,
}

impl Terminal {
    fn start(mut command: std::process::Command) -> Self {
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
    fn read_until(&mut self, text: &str) -> String {
        let (mut seen, mut byte) = (Vec::new(), [0]);
        while !seen.ends_with(text.as_bytes()) {
            let mut polled = libc::pollfd {
                fd: std::os::fd::AsRawFd::as_raw_fd(&self.screen),
                events: libc::POLLIN,
                revents: 0,
            };
            // The end of another test's child interrupts the wait.
            let poll = || unsafe { libc::poll(&mut polled, 1, 60_000) };
            let is_ready = std::iter::repeat_with(poll).take(1000).find(|&it| it != -1) == Some(1);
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

#[test]
fn answers_after_enter_at_a_terminal() {
    let mut terminal = Terminal::start(std::process::Command::new(QUEEN));
    terminal.screen.write_all(b"1 1 8 8 2 3\n").unwrap();
    terminal.read_until("3\r\n2\r\n");
    terminal.screen.write_all(b"5\n3\n3\n4\n5\n2\n").unwrap();
    terminal.read_until("2\r\n1\r\n");
}

#[test]
fn one_at_a_time_shows_the_time_left() {
    let folder = Folder::new();
    let mut command = folder.process(KIT);
    command.args(["check", "--", QUEEN]);
    assert!(Terminal::start(command).read_until(" left").contains("/249,984"));
}

#[test]
fn the_time_limit_is_for_one_position_and_a_bar_shows_the_rest() {
    if has("python3") {
        let folder = Folder::new();
        let slow = "if (a, b, c, e, f) == (1, 1, 2, 8, 8): __import__('time').sleep(0.4)";
        let mut command = folder.write("slow.py", solution_that("py", slow)).process(KIT);
        command.args(["check", "slow.py"]);
        assert!(Terminal::start(command).read_until("right on all").contains("/249,984"));
    }
}

#[test]
fn a_terminal_gets_colour_and_a_progress_bar() {
    let folder = Folder::new();
    folder.case("a", "", "");
    let start = |no_color: &str, pause: &str| {
        let mut command = folder.process(KIT);
        command.args(["test", "--time-limit=99", "--", &PUPPET, pause]).env("NO_COLOR", no_color);
        Terminal::start(command)
    };
    assert!(start("", "sleep 0").read_until("passed").contains("\x1b[32mAC"));
    assert!(!start("1", "sleep 0").read_until("passed").contains("\x1b[32m"));
    start("", "hang").read_until("0/1");
}

#[test]
fn explain_answers_after_enter() {
    let mut command = std::process::Command::new(KIT);
    command.arg("explain");
    let mut terminal = Terminal::start(command);
    terminal.screen.write_all(b"1 1 8 8 2 3\n").unwrap();
    terminal.read_until("Answer: 2");
}

#[test]
fn a_slow_build_gets_a_spinner() {
    let folder = Folder::new();
    folder.write("a.rs", fixture("right.rs")).fake("rustc", "hang");
    let mut command = folder.process(KIT);
    command.args(["check", "a.rs"]).env("PATH", folder.bin_first());
    Terminal::start(command).read_until("Building a.rs");
}

#[test]
fn a_row_is_cut_to_the_screen() {
    if has("python3") {
        let folder = Folder::new();
        let mut command =
            folder.write("d/a.py", solution_that("py", "raise OSError('x' * 99)")).process(KIT);
        command.args(["check", "d", "--unconfined"]).args(ONE).env("NO_COLOR", "1");
        let screen = Terminal::start(command).read_until("…\r\n");
        assert_eq!(screen[screen.rfind("RE  a.py").unwrap()..].trim_end().chars().count(), 80);
    }
}

#[test]
fn the_progress_line_names_the_first_wrong_position() {
    let folder = Folder::new();
    let start = |arguments: &[&str]| {
        let mut command = folder.process(KIT);
        command.args(["check", "--time-limit=999"]).args(arguments);
        Terminal::start(command)
    };

    let script = "echo 1; echo 7; sleep 999";
    let mut batch = start(&["--batch", "--", "sh", "-c", script]);
    assert!(batch.read_until("; wrong at 1 1 2 1 1 2").contains("2/249,984"));

    if has("python3") {
        folder.write("slow.py", fixture("never-steps-aside.py"));
        let screen = start(&["slow.py"]).read_until("; wrong at 1 1 1 2 1 3");
        assert!(!screen.contains("WA"), "{screen}");

        // The first stretch stalls at once, and the second just before its last position.
        let ends = "if (a, b, c, d, e, f) in ((1, 1, 1, 2, 2, 1), (8, 8, 8, 7, 7, 8)): __import__('time').sleep(999)";
        let wrong = "if (a, b, c, d, e, f) == (8, 8, 7, 6, 8, 5): return 7";
        folder.write("two.py", solution_that("py", &format!("{ends}\n        {wrong}")));
        start(&["two.py", "-j2"]).read_until("; wrong at 8 8 7 6 8 5");
    }
}
