//! In a whole program, the judge would take what the solution prints for answers.

use anyhow::{Result, ensure};
use proc_macro2::{TokenStream, TokenTree};

use super::items::{self, Item, Kind};
use super::needed::Needed;
use crate::files::has_word;

/// The solution with macros above it that send `print!` and `println!` to stderr.
pub fn sent_to_stderr(solution: &str) -> Result<String> {
    let file = items::parse(solution)?;
    let needed = Needed::in_file(solution, &file);
    ensure!(
        !needed.items.iter().any(|item| writes_to_stdout(&solution[item.bytes.clone()])),
        "it writes to stdout, where the judge reads the answers. Use println! or eprintln!"
    );

    // Nothing may stand above `#![…]`.
    let (head, tail) = solution.split_at(end_of_inner_attributes(&file));
    let text = format!("{head}{}{tail}", macros_for(solution));
    Ok(text.trim_start_matches('\n').into())
}

/// Whether it does so in a way that the macros cannot catch. Flushing is harmless.
fn writes_to_stdout(text: &str) -> bool {
    let code = bare_code(text.parse().unwrap_or_default()).replace("stdout().flush", "");
    code.contains("stdout()") || code.contains("std::print")
}

/// The code without spaces, comments and literals. A doc comment is a literal too: `#[doc = "…"]`.
fn bare_code(tokens: TokenStream) -> String {
    let mut code = String::new();
    for token in tokens {
        match token {
            TokenTree::Group(group) => code += &format!("({})", bare_code(group.stream())),
            TokenTree::Literal(_) => code.push('_'),
            other => code += &other.to_string(),
        }
    }
    code
}

fn end_of_inner_attributes(file: &[Item]) -> usize {
    let last = file.iter().rfind(|item| item.kind == Kind::InnerAttribute);
    last.map_or(0, |item| item.bytes.end)
}

fn macros_for(solution: &str) -> String {
    let mut macros = String::new();
    for name in ["print", "println"] {
        if has_word(solution, name) {
            let rule = format!("($($all:tt)*) => {{ e{name}!($($all)*) }};");
            macros += &format!("#[allow(unused_macros)]\nmacro_rules! {name} {{ {rule} }}\n");
        }
    }

    if macros.is_empty() {
        return macros;
    }
    format!("\n// These send the solution's prints to stderr.\n{macros}")
}

#[cfg(test)]
mod tests {
    use super::*;

    fn with_body(body: &str) -> String {
        format!("impl Solution {{ fn min_moves_to_capture_the_queen() {{ {body} }} }}\n")
    }

    #[test]
    fn only_the_macros_that_are_used_are_added_below_inner_attributes() {
        assert_eq!(sent_to_stderr(&with_body("")).unwrap(), with_body(""));

        let text =
            sent_to_stderr(&format!("#![allow(unused)]\n{}", with_body("println!()"))).unwrap();
        assert!(text.starts_with("#![allow(unused)]\n// These send"), "{text}");
        assert!(text.contains("macro_rules! println {") && !text.contains("macro_rules! print {"));
    }

    #[test]
    fn stdout_is_refused_only_in_code_that_the_solution_needs() {
        let helper = "fn show() { io::stdout().write(b) }";
        for refused in [with_body("std::println!()"), with_body("show()") + helper] {
            assert!(sent_to_stderr(&refused).is_err(), "{refused}");
        }

        for taken in [
            with_body("") + helper,
            with_body("stdout().flush(); \"stdout()\"; /* stdout() */"),
            with_body("").replace("fn ", "/// It never uses stdout().\nfn "),
        ] {
            assert!(sent_to_stderr(&taken).is_ok(), "{taken}");
        }
    }
}
