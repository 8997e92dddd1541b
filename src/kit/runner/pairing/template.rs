//! Works out the names of cases from their files, and a pattern such as `key/{}.txt` from a name.

use std::path::{Path, PathBuf};

use itertools::Itertools;

use super::names::{is_marker, is_nameless};

/// A short name such as `1` may also stand in the folders above, so only its last places are tried.
const MAX_PLACES: usize = 3;

/// A path with gaps for a case's name.
pub struct Template {
    /// The text before, between and after the gaps.
    parts: Vec<String>,
}

impl Template {
    /// Those that give `path` for `name`, the fewest gaps first.
    pub fn all_for(path: &str, name: &str) -> Vec<Self> {
        let places = path.rmatch_indices(name).map(|(start, _)| start).take(MAX_PLACES);
        places.powerset().map(|gaps| Self::with_gaps(path, name, &gaps)).collect()
    }

    /// `gaps` are the bytes of `path` at which `name` starts, the last first.
    fn with_gaps(path: &str, name: &str, gaps: &[usize]) -> Self {
        let mut parts = Vec::new();
        let mut start = 0;
        for &gap in gaps.iter().rev() {
            parts.push(path[start..gap].into());
            start = gap + name.len();
        }
        parts.push(path[start..].into());
        Self { parts }
    }

    pub fn fill(&self, name: &str) -> String {
        self.parts.join(name)
    }
}

/// The values of `--input` and `--answer` that pair these files, if any do.
pub fn patterns_for(inputs: &[PathBuf], answers: &[PathBuf]) -> Option<[String; 2]> {
    // The answers may have the shorter names, as with `test01.in` and `key1.txt`.
    for names in [case_names(inputs), case_names(answers)] {
        if let Some(input) = pattern_for(inputs, &names)
            && let Some(answer) = pattern_for(answers, &names)
        {
            return Some([input, answer]);
        }
    }
    None
}

fn pattern_for(files: &[PathBuf], names: &[String]) -> Option<String> {
    let texts: Vec<&str> = files.iter().map(|file| file.to_str()).collect::<Option<_>>()?;
    if let [only] = texts[..] {
        return Some(only.into());
    }

    let templates = Template::all_for(texts[0], &names[0]);
    let mut patterns = templates.iter().map(|template| template.fill("{}"));
    patterns.find(|pattern| {
        texts.iter().zip(names).all(|(text, name)| pattern.replace("{}", name) == *text)
    })
}

/// For files of one layout, the words in which they differ: `1` and `2` for `input1.txt` and
/// `input2.txt`. A lone file has its name without the markers around it.
pub fn case_names(files: &[impl AsRef<Path>]) -> Vec<String> {
    let own_names = files.iter().map(|file| own_name(file.as_ref())).collect_vec();
    if let [only] = &own_names[..] {
        return vec![without_markers(only)];
    }

    let mut names = own_names.iter().map(String::as_str).collect_vec();
    while let Some(shorter) = without_shared(&names, without_last_piece) {
        names = shorter;
    }
    while let Some(shorter) = without_shared(&names, without_first_piece) {
        names = shorter;
    }
    names.into_iter().map(String::from).collect()
}

/// `1/input.txt` has its name from its folder.
fn own_name(file: &Path) -> String {
    let named = if is_nameless(file) { file.parent().unwrap_or(file) } else { file };
    named.file_name().unwrap_or_default().to_string_lossy().into()
}

fn without_markers(name: &str) -> String {
    let is_in_name =
        |piece: &&str| is_word(piece) && !is_marker(piece) && !piece.eq_ignore_ascii_case("txt");
    let pieces = pieces(name).collect_vec();

    match (pieces.iter().position(is_in_name), pieces.iter().rposition(is_in_name)) {
        (Some(first), Some(last)) => pieces[first..=last].concat(),
        _ => name.into(),
    }
}

/// A piece that was cut from a name, and the rest.
struct Trimmed<'a> {
    piece: &'a str,
    rest: &'a str,
}

/// The names after `trim`, if each loses the same piece and keeps something.
fn without_shared<'a>(names: &[&'a str], trim: fn(&str) -> Trimmed<'_>) -> Option<Vec<&'a str>> {
    let shared = trim(names[0]).piece;

    let mut rests = Vec::new();
    for name in names {
        let Trimmed { piece, rest } = trim(name);
        if piece != shared || rest.is_empty() {
            return None;
        }
        rests.push(rest);
    }
    Some(rests)
}

fn without_first_piece(name: &str) -> Trimmed<'_> {
    let piece = pieces(name).next().unwrap_or_default();
    Trimmed { piece, rest: &name[piece.len()..] }
}

fn without_last_piece(name: &str) -> Trimmed<'_> {
    let piece = pieces(name).last().unwrap_or_default();
    Trimmed { piece, rest: &name[..name.len() - piece.len()] }
}

/// The text in lower case and without leading zeros, so that `Test01` and `test1` are the same.
pub fn plain(text: &str) -> String {
    let mut plain = String::new();
    for piece in pieces(text) {
        match piece.trim_start_matches('0') {
            "" => plain.push('0'),
            rest => plain += &rest.to_lowercase(),
        }
    }
    plain
}

pub fn only_number(name: &str) -> Option<String> {
    let numbers = words(name).filter(|word| word.starts_with(|c: char| c.is_ascii_digit()));
    numbers.exactly_one().ok().map(String::from)
}

/// The runs of letters, and those of digits. `bigInput1` has three.
pub fn words(text: &str) -> impl Iterator<Item = &str> {
    pieces(text).filter(|piece| is_word(piece))
}

fn is_word(piece: &str) -> bool {
    piece.starts_with(char::is_alphanumeric)
}

/// The words, and each character between them.
fn pieces(text: &str) -> impl Iterator<Item = &str> {
    let mut cuts = vec![0];
    for ((_, one), (start_of_next, next)) in text.char_indices().tuple_windows() {
        if !are_in_one_word(one, next) {
            cuts.push(start_of_next);
        }
    }
    cuts.push(text.len());

    cuts.into_iter().dedup().tuple_windows().map(|(start, end)| &text[start..end])
}

fn are_in_one_word(one: char, next: char) -> bool {
    let starts_camel_hump = one.is_lowercase() && next.is_uppercase();
    let are_letters = one.is_alphabetic() && next.is_alphabetic() && !starts_camel_hump;
    are_letters || one.is_ascii_digit() && next.is_ascii_digit()
}
