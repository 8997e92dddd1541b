//! AddressSanitizer's and UBSan's options, and their reports cut down to the fault and its line.

use std::ffi::OsString;

use itertools::Itertools;

use crate::languages::compile_error::line_in;
use crate::languages::stderr::Stderr;

/// Memory that is never freed is usual on LeetCode. A frame is shown as its place alone.
const OPTIONS: &str = "detect_leaks=0:abort_on_error=0:handle_abort=1:handle_sigill=1:\
    print_stacktrace=1:allow_addr2line=1:color=never:malloc_context_size=0:\
    quarantine_size_mb=16:stack_trace_format='    #%n %S'";

pub fn environment() -> Vec<(String, OsString)> {
    // Without the last, AddressSanitizer prints a warning on macOS.
    let variables =
        [("ASAN_OPTIONS", OPTIONS), ("UBSAN_OPTIONS", OPTIONS), ("MallocNanoZone", "0")];
    variables.map(|(name, value)| (name.into(), value.into())).into()
}

/// `stderr` with a sanitizer's report replaced by the line of `source` and the kind of fault.
/// `copy` is the name that the source was compiled under.
pub fn shorten(stderr: &str, copy: &str, source: &str) -> Stderr {
    let lines = stderr.lines().collect_vec();
    let Some((start, fault)) = lines.iter().enumerate().find_map(|(at, it)| Some((at, fault(it)?)))
    else {
        return Stderr::new(stderr.into());
    };
    let number = lines[start..].iter().find_map(|line| line_in(line));
    let is_banner = |line: &str| line.ends_with(":DEADLYSIGNAL") || line.ends_with("==========");
    let mut kept = lines[..start]
        .iter()
        .filter(|line| !is_banner(line))
        .map(|line| line.to_string())
        .collect_vec();
    // An uncaught exception or a failed assertion has said more than "abort" would.
    let said =
        kept.last().filter(|_| fault == "ABRT").map(|line| line.trim().replace("what():  ", ""));
    let fault = match (&*fault, said) {
        ("ABRT", Some(said)) => format!("abort: {said}"),
        ("ABRT", None) => "abort".into(),
        ("SEGV", _) => "segmentation fault".into(),
        _ => fault,
    };
    let place =
        number.and_then(|number| Some((number, source.lines().nth(number.checked_sub(1)?)?)));
    let error = match place {
        Some((number, _)) => format!("{copy}:{number}: runtime error: {fault}"),
        None => format!("runtime error: {fault}"),
    };
    kept.push(error.clone());
    kept.extend(place.map(|(number, code)| format!("    {number} | {}", code.trim())));
    Stderr { text: kept.join("\n"), error: Some(error), line: number }
}

/// The kind of fault, if this line starts a report.
fn fault(line: &str) -> Option<String> {
    if let Some((_, message)) = line.split_once(": runtime error: ") {
        return Some(message.into());
    }
    let message = line.split_once("==ERROR: ")?.1.split_once("Sanitizer: ")?.1;
    // What follows the kind is addresses.
    let words = message.split(' ').take_while(|word| *word != "on" && !word.contains("0x"));
    Some(words.format(" ").to_string())
}
