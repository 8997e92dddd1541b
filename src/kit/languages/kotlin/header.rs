//! What stands above a Kotlin file's imports: comments, `@file:` annotations and the package.

use crate::languages::language::after_comments;

/// The name of the package, and the byte at which imports may follow.
pub fn read(source: &str) -> (Option<&str>, usize) {
    let mut code = after_comments(source);
    while let Some(annotation) = code.strip_prefix("@file:") {
        let is_in_name = |c: char| c.is_alphanumeric() || matches!(c, '.' | '_');
        let arguments = annotation.trim_start().trim_start_matches(is_in_name);
        code = after_comments(after_brackets(arguments));
    }
    let Some(rest) = code.strip_prefix("package ").map(str::trim_start) else {
        return (None, source.len() - code.len());
    };
    let length = rest.find([';', '/', '\n']).unwrap_or(rest.len());
    (Some(rest[..length].trim_end()), source.len() - rest.len() + length)
}

/// The code after the brackets that it starts with, if it does.
fn after_brackets(code: &str) -> &str {
    let (mut rest, mut depth) = (code, 0);
    loop {
        let mut characters = after_comments(rest).chars();
        match characters.next() {
            Some('(' | '[') => depth += 1,
            _ if depth == 0 => return rest,
            Some(')' | ']') => depth -= 1,
            Some('"') => {
                while let Some(character) = characters.next().filter(|&it| it != '"') {
                    if character == '\\' {
                        characters.next();
                    }
                }
            }
            Some(_) => {}
            None => return code,
        }
        rest = characters.as_str();
    }
}
