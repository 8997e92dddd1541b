//! Making any text safe to show.

use std::path::Path;

/// Each character, and whether it is safe to show as it is. Control and direction characters are
/// not. A combining mark or a joiner is safe where it belongs, in a word.
pub fn with_safety(text: &str) -> impl Iterator<Item = (char, bool)> {
    let mut is_in_word = false;
    text.chars().map(move |character| {
        let is_plain =
            matches!(character, '"' | '\'' | '\\') || character.escape_debug().len() == 1;
        let is_safe = is_plain || is_in_word && attaches(character);
        is_in_word = is_safe && (character.is_alphabetic() || !character.is_ascii());
        (character, is_safe)
    })
}

/// Whether it is a combining mark, or one of the two joiners that Hindi and Persian need.
fn attaches(character: char) -> bool {
    // The standard library escapes a combining mark only at the start of a string.
    let is_mark = format!("a{character}").escape_debug().count() == 2;
    is_mark || matches!(character, '\u{200c}' | '\u{200d}')
}

/// Text on one line, with each control or invisible character spelled out.
pub fn escape(text: &str) -> String {
    let mut escaped = String::with_capacity(text.len());
    for (character, is_safe) in with_safety(text) {
        if is_safe {
            escaped.push(character);
        } else {
            escaped.extend(character.escape_debug());
        }
    }
    escaped
}

pub fn escape_path(path: &Path) -> String {
    escape(&with_one_separator(path))
}

/// On Windows, a path that the user typed with `/` gets `\` from whatever is joined to it.
pub fn with_one_separator(path: &Path) -> String {
    let text = path.to_string_lossy();
    if cfg!(windows) && text.contains('\\') { text.replace('/', "\\") } else { text.into() }
}
