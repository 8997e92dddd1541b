//! Lines and words of plain text.

use std::io::Read;

use encoding_rs_io::DecodeReaderBytesBuilder;
use itertools::Itertools;

/// A file as UTF-8, without a byte-order mark.
pub fn decode(file: impl Read) -> impl Read {
    DecodeReaderBytesBuilder::new().utf8_passthru(true).strip_bom(true).build(file)
}

/// The text with `\n` for each line end.
pub fn with_newlines(text: &str) -> String {
    text.replace("\r\n", "\n").replace('\r', "\n")
}

/// The names and keywords in a piece of code, and those in its comments and strings.
pub fn words(code: &str) -> impl Iterator<Item = &str> {
    code.split(|c: char| !c.is_alphanumeric() && c != '_')
}

pub fn has_word(code: &str, word: &str) -> bool {
    words(code).contains(&word)
}

/// A message with `#` for each word that has a digit. Ids, addresses and times differ from run to
/// run, so two runs are compared in this form.
pub fn without_numbers(message: &str) -> String {
    let is_one_word = |one: &char, next: &char| one.is_alphanumeric() && next.is_alphanumeric();
    let blank = |word: &[char]| match word.iter().any(char::is_ascii_digit) {
        true => String::from("#"),
        false => String::from_iter(word),
    };
    message.chars().collect_vec().chunk_by(is_one_word).map(blank).collect()
}

/// A program's text without the line by which a Java machine says that a variable gave it options.
pub fn without_jvm_notice(text: &str) -> String {
    const STARTS: [&str; 3] = [
        "Picked up JAVA_TOOL_OPTIONS:",
        "Picked up _JAVA_OPTIONS:",
        "NOTE: Picked up JDK_JAVA_OPTIONS:",
    ];
    let is_notice = |line: &str| STARTS.iter().any(|start| line.starts_with(start));
    text.split_inclusive('\n').filter(|line| !is_notice(line)).collect()
}
