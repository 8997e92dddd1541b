//! AddressSanitizer's and UBSan's options, and their reports cut down to the fault and its line.

use itertools::Itertools;

use crate::languages::Program;
use crate::languages::messages::{code_at, line_in};
use crate::toolchain::BuildFolder;

/// Memory that is never freed is usual on LeetCode. The check for use after return would move arrays
/// off the stack, where the driver cannot fill them. A frame is shown as its place alone.
const OPTIONS: &str = "detect_leaks=0:detect_stack_use_after_return=0:abort_on_error=0:\
    handle_abort=1:handle_sigill=1:print_stacktrace=1:allow_addr2line=1:color=never:\
    malloc_context_size=0:quarantine_size_mb=16:stack_trace_format='    #%n %S'";

const ENVIRONMENT: &[(&str, &str)] = &[
    ("ASAN_OPTIONS", OPTIONS),
    ("UBSAN_OPTIONS", OPTIONS),
    // Without this, AddressSanitizer prints a warning on macOS.
    ("MallocNanoZone", "0"),
    // Binding a function at its first call would write on the stack, and only in that call.
    ("LD_BIND_NOW", "1"),
];

pub fn program(folder: &BuildFolder<'_>, name: &str) -> Program {
    Program {
        environment: ENVIRONMENT,
        tidy_stderr: shorten,
        has_unset_memory: true,
        ..Program::new(&[folder.path(name)])
    }
}

/// `stderr` with a sanitizer's report replaced by the kind of fault and its line of `source`.
fn shorten(stderr: &str, folder: &BuildFolder<'_>, source: &str) -> String {
    let lines = stderr.lines().collect_vec();
    let report = lines.iter().enumerate().find_map(|(at, line)| Some((at, fault(line)?)));
    let Some((start, fault)) = report else { return stderr.into() };

    let mut kept = lines[..start].iter().copied().filter(|line| !is_banner(line)).collect_vec();
    let fault = in_plain_words(fault, kept.last().copied());

    let mut error = format!("runtime error: {fault}");
    if let Some(number) = lines[start..].iter().find_map(|line| line_in(line))
        && let Some(code) = code_at(source, number)
    {
        error = format!("{}:{number}: {error}\n    {number} | {code}", folder.copy);
    }

    kept.push(&error);
    kept.join("\n")
}

fn is_banner(line: &str) -> bool {
    line.ends_with(":DEADLYSIGNAL") || line.ends_with("==========")
}

/// The kind of fault, if this line starts a report.
fn fault(line: &str) -> Option<String> {
    if let Some((_, message)) = line.split_once(": runtime error: ") {
        return Some(message.into());
    }

    let (_, error) = line.split_once("==ERROR: ")?;
    let (_, message) = error.split_once("Sanitizer: ")?;
    // What follows the kind is addresses.
    let mut words = message.split(' ').take_while(|word| *word != "on" && !word.contains("0x"));
    Some(words.join(" "))
}

fn in_plain_words(fault: String, last_words: Option<&str>) -> String {
    match (fault.as_str(), last_words) {
        // An uncaught exception or a failed assertion has said more than "abort" would.
        ("ABRT", Some(said)) => format!("abort: {}", said.trim().replace("what():  ", "")),
        ("ABRT", None) => "abort".into(),
        ("SEGV", _) => "segmentation fault".into(),
        _ => fault,
    }
}
