//! Cuts a Rust file down to LeetCode's method and what it needs, leaving the text as written.

use std::collections::BTreeSet;
use std::fs;
use std::process::Command;

use anyhow::{Result, bail, ensure};
use itertools::Itertools;
use quote::ToTokens;
use syn::{FnArg, ReturnType};

use super::parts::{METHOD, Outline, Part};

pub const SIGNATURE: &str = "impl Solution { pub fn min_moves_to_capture_the_queen\
                             (a: i32, b: i32, c: i32, d: i32, e: i32, f: i32) -> i32 }";

/// What a path may start with in any submission.
const BUILT_IN: &str = "std core alloc self clippy rustfmt bool char str f32 f64 \
                        i8 i16 i32 i64 i128 isize u8 u16 u32 u64 u128 usize";

pub struct Cut<'a> {
    text: &'a str,
    /// For each byte of the text.
    is_dropped: Vec<bool>,
    /// The crates, and the paths into other files, that the kept text needs.
    pub outside: BTreeSet<String>,
    /// Whether `outside` comes only from imports that nothing could show to be unused.
    pub is_guess: bool,
}

/// The error holds a `syn::Error` if the text does not parse.
pub fn cut(text: &str) -> Result<Cut<'_>> {
    // syn would cut off a `#!` line itself, and so shift every offset.
    let shebang = if text.starts_with("#!/") { text.find('\n').unwrap_or(text.len()) } else { 0 };
    let file = parse(&(" ".repeat(shebang) + &text[shebang..])).map_err(|error| {
        let line = error.span().start().line;
        anyhow::Error::new(error).context(format!("line {line} does not parse as Rust"))
    })?;
    let mut outline = Outline::new(text, &file);
    outline.dropped.push(0..shebang);
    check_signature(&outline)?;

    let needed = |extra: &[usize]| Cut::new(text, &outline, &reach(&outline.parts, extra));
    let sure = reach(&outline.parts, &[]);
    let doubtful = outline.parts.iter().positions(|part| part.may_act_unnamed);
    let (mut own, mut foreign): (Vec<_>, Vec<_>) = doubtful
        .filter(|&index| !sure[index])
        .partition(|&index| outside(&outline, &outline.parts[index]).next().is_none());
    let cut = Cut::new(text, &outline, &sure);
    if own.is_empty() && foreign.is_empty() && cut.outside.is_empty() {
        return Ok(cut);
    }
    // Names cannot tell whether an imported trait or glob is in use. The compiler can.
    // The older edition goes first, since its prelude makes fewer imports needless.
    if let Some(edition) = ["2018", "2024"].into_iter().find(|year| needed(&own).compiles(year)) {
        for index in (0..own.len()).rev() {
            let import = own.remove(index);
            own.extend((!needed(&own).compiles(edition)).then_some(import));
        }
        return Ok(Cut { outside: BTreeSet::new(), ..needed(&own) });
    }
    // An import that dropped code mentions by name was there for that code.
    foreign.retain(|&index| {
        let names = outline.parts[index].needed_for.concat();
        let mut others = outline.parts.iter().filter(|part| !part.may_act_unnamed);
        !others.any(|part| names.iter().all(|name| part.names.mentions.contains(name)))
    });
    Ok(Cut { is_guess: cut.outside.is_empty(), ..needed(&[own, foreign].concat()) })
}

/// syn takes any Unicode space between tokens, such as a web page's no-break space; rustc does not.
fn parse(text: &str) -> syn::Result<syn::File> {
    let file = syn::parse_file(text)?;
    let is_odd_space = |c: char| c.is_whitespace() && !c.is_ascii();
    // A `§` may stand in comments and literals alone.
    if text.contains(is_odd_space)
        && let Err(error) = syn::parse_file(&text.replace(is_odd_space, "§"))
    {
        return Err(syn::Error::new(error.span(), "it has a no-break or other non-ASCII space"));
    }
    Ok(file)
}

fn check_signature(outline: &Outline<'_>) -> Result<()> {
    let method = match outline.methods[..] {
        [] => bail!("no such method; expected {SIGNATURE}"),
        [method] => method,
        _ => bail!("{METHOD} is defined {} times; keep one", outline.methods.len()),
    };
    let is_number = |written: &syn::Type| {
        let name = written.to_token_stream().to_string();
        name.ends_with("i32") && !name.starts_with('&') || outline.defined.contains(&name)
    };
    let takes_numbers =
        |input: &FnArg| matches!(input, FnArg::Typed(input) if is_number(&input.ty));
    let fits = method.inputs.len() == 6
        && method.inputs.iter().all(takes_numbers)
        && matches!(&method.output, ReturnType::Type(_, output) if is_number(output));
    ensure!(fits, "wrong signature; expected {SIGNATURE}");
    Ok(())
}

/// Which parts the method needs, if those at the indices `extra` are kept as well.
fn reach(parts: &[Part], extra: &[usize]) -> Vec<bool> {
    let mut mentioned = BTreeSet::from([METHOD, "Solution"]);
    let mut kept = vec![false; parts.len()];
    let mut has_grown = true;
    while std::mem::take(&mut has_grown) {
        for (index, part) in parts.iter().enumerate() {
            let is_met = |names: &Vec<String>| names.iter().any(|name| mentioned.contains(&**name));
            if !kept[index] && (extra.contains(&index) || part.needed_for.iter().all(is_met)) {
                (kept[index], has_grown) = (true, true);
                mentioned.extend(part.names.mentions.iter().map(String::as_str));
            }
        }
    }
    kept
}

fn outside<'a>(outline: &'a Outline<'_>, part: &'a Part) -> impl Iterator<Item = &'a String> {
    let is_defined = |name: &str| {
        outline.defined.contains(name) || outline.defined.contains(&format!("{name}::"))
    };
    let is_introduced =
        |name: &str| outline.parts.iter().any(|part| part.names.introduced.contains(name));
    part.names.roots.iter().filter(move |root| match root.split_once("::") {
        Some(("self", _)) => true,
        Some((_, name)) => !(name == "Solution" || name == "*" || is_defined(name)),
        None => {
            let is_module = outline.defined.contains(&format!("{root}::"));
            !(is_module || is_introduced(root) || BUILT_IN.split(' ').contains(&root.as_str()))
        }
    })
}

impl<'a> Cut<'a> {
    fn new(text: &'a str, outline: &Outline<'_>, kept: &[bool]) -> Self {
        let is_dropped = vec![false; text.len()];
        let mut cut = Self { text, is_dropped, outside: BTreeSet::new(), is_guess: false };
        for bytes in &outline.dropped {
            cut.is_dropped[bytes.clone()].fill(true);
        }
        for (part, &is_kept) in outline.parts.iter().zip(kept) {
            if is_kept {
                cut.outside.extend(outside(outline, part).cloned());
            } else {
                cut.is_dropped[part.bytes.clone()].fill(true);
            }
        }
        cut
    }

    /// What is left of each line, and whether the line lost anything.
    fn lines(&self) -> impl Iterator<Item = (String, bool)> {
        let mut start = 0;
        self.text.split('\n').map(move |line| {
            let is_dropped = &self.is_dropped[start..];
            start += line.len() + 1;
            let left = line.char_indices().filter(|(at, _)| !is_dropped[*at]).map(|(_, c)| c);
            let left: String = left.collect();
            let has_lost = left.len() < line.len() || is_dropped.get(line.len()) == Some(&true);
            (left, has_lost)
        })
    }

    /// The kept text with every line at its old number.
    pub fn in_place(&self) -> String {
        self.lines().map(|(line, _)| line).join("\n")
    }

    /// The kept text with the gaps closed.
    pub fn closed_up(&self) -> String {
        let (mut text, mut after_gap) = (String::new(), false);
        for (line, has_lost) in self.lines() {
            let is_blank = line.trim().is_empty();
            if is_blank
                && (has_lost || after_gap && (text.ends_with("\n\n") || text.ends_with("{\n")))
            {
                after_gap = true;
                continue;
            }
            if after_gap && line.trim() == "}" && text.ends_with("\n\n") {
                text.pop();
            }
            text.extend([&line, "\n"]);
            after_gap = false;
        }
        format!("{}\n", text.trim_start_matches('\n').trim_end())
    }

    /// Whether rustc is at hand, and accepts the kept text with no crate but std.
    fn compiles(&self, edition: &str) -> bool {
        let attempt = || -> Result<bool> {
            let folder = tempfile::tempdir()?;
            fs::write(folder.path().join("cut.rs"), self.in_place() + "\npub struct Solution;")?;
            let rustc = Command::new("rustc")
                .args(["--edition", edition, "--crate-type=lib", "--emit=metadata", "cut.rs"])
                .current_dir(&folder)
                .output();
            Ok(rustc?.status.success())
        };
        attempt().unwrap_or(false)
    }
}
