//! Source code without its comments and strings. No parser is needed, so the code need not compile.

use super::Language;

/// The quotes whose text may have several lines, in one language or another.
const LONG_QUOTES: [&str; 3] = ["\"\"\"", "'''", "`"];

/// The start of a text, with its length in bytes.
enum Piece {
    Code(usize),
    CommentOrString(usize),
}

/// Each comment and string becomes a space. One that is never closed hides nothing.
pub fn only_code(source: &str, language: &Language) -> String {
    let mut code = String::new();
    let mut rest = source;
    while !rest.is_empty() {
        let (length, kept) = match first_piece(rest, language) {
            Piece::Code(length) => (length, &rest[..length]),
            Piece::CommentOrString(length) => (length, " "),
        };
        code += kept;
        rest = &rest[length..];
    }
    code
}

/// The source without the comments at its start.
pub fn after_comments<'a>(source: &'a str, language: &Language) -> &'a str {
    let mut rest = source.trim_start();
    while let Piece::CommentOrString(length) = first_piece(rest, language) {
        rest = rest[length..].trim_start();
    }
    rest
}

fn first_piece(text: &str, language: &Language) -> Piece {
    if text.starts_with(language.comment) {
        return Piece::CommentOrString(text.find('\n').unwrap_or(text.len()));
    }
    if let Some(inside) = text.strip_prefix("/*") {
        return match inside.find("*/") {
            Some(length) => Piece::CommentOrString(length + "/**/".len()),
            None => Piece::Code(text.len()),
        };
    }

    // The character `"` starts no string, and a regular expression's `\/` no comment.
    if let Some(literal) = ["'\"'", "\\/"].iter().find(|it| text.starts_with(**it)) {
        return Piece::CommentOrString(literal.len());
    }
    // In Rust, any other `'` starts a lifetime or a character that does not matter.
    let short_quotes = if language.is_rust() { &["\""][..] } else { &["\"", "'"] };
    match LONG_QUOTES.iter().chain(short_quotes).find(|quote| text.starts_with(**quote)) {
        Some(quote) => string(text, quote),
        None => Piece::Code(text.chars().next().map_or(0, char::len_utf8)),
    }
}

/// For a text that starts with this quote.
fn string(text: &str, quote: &str) -> Piece {
    let mut characters = text.char_indices().skip(quote.len());
    while let Some((at, character)) = characters.next() {
        if character == '\\' {
            characters.next();
        } else if text[at..].starts_with(quote) {
            return Piece::CommentOrString(at + quote.len());
        } else if character == '\n' && !LONG_QUOTES.contains(&quote) {
            return Piece::Code(at);
        }
    }
    Piece::Code(text.len())
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::languages;

    #[test]
    fn comments_and_strings_go_and_what_is_not_closed_stays() {
        for (file, source, code) in [
            ("a.c", "a/* é\n' */b // \"c\nd", "a b  \nd"),
            ("a.c", r#"a"\"//"b'"'c'\''d"\\"e"#, "a b c d e"),
            ("a.py", "a // b # c\n'''d\n'e'''f'#'g", "a // b  \n f g"),
            ("a.js", "a`b\n`c", "a c"),
            ("a.rs", "fn f<'a>(x: &'a str, '\"') {} // \"", "fn f<'a>(x: &'a str,  ) {}  "),
            ("a.c", "a = 1'000;\n\"b\nc /* d", "a = 1'000;\n\"b\nc /* d"),
            ("a.py", "\"\"\" a\nb\\", "\"\"\" a\nb\\"),
        ] {
            assert_eq!(only_code(source, languages::of(file.as_ref()).unwrap()), code);
        }
    }
}
