//! Makes wrong outputs from an answer, to try a checker with. They keep the answer's form, so that
//! a checker which crashes on nonsense still has to reject them.

use itertools::Itertools;

const OPPOSITES: [(&str, &str); 3] = [("yes", "no"), ("true", "false"), ("possible", "impossible")];

/// The answer with its first word changed, and with its last. A checker may rightly pass over one
/// of them, such as a label. The first word is often a count, so a number there is changed little.
pub fn wrong_outputs(answer: &str) -> Vec<String> {
    let answer = answer.trim();
    let first_end = answer.find(char::is_whitespace).unwrap_or(answer.len());
    let last_start = answer.trim_end_matches(|c: char| !c.is_whitespace()).len();

    let (first, after_first) = answer.split_at(first_end);
    let (before_last, last) = answer.split_at(last_start);
    let outputs = [
        format!("{}{after_first}\n", changed(first, 1.0)),
        format!("{before_last}{}\n", changed(last, 500.0)),
    ];
    outputs.into_iter().dedup().collect()
}

/// Another word of the same kind. A number changes by all of its size, and by `distance` at least.
fn changed(word: &str, distance: f64) -> String {
    if word.contains(|c: char| c.is_ascii_digit())
        && let Ok(number) = word.parse::<f64>()
    {
        let other = if number.abs() >= distance { 0.0 } else { 2.0 * distance };
        return other.to_string();
    }

    if let Some(opposite) = opposite_of(word) {
        return in_the_case_of(word, opposite);
    }

    let mut rest = word.chars();
    let other = match rest.next() {
        Some('x' | 'X') => "y",
        _ => "x",
    };
    in_the_case_of(word, other) + rest.as_str()
}

fn opposite_of(word: &str) -> Option<&'static str> {
    let mut pairs = OPPOSITES.into_iter().flat_map(|(one, other)| [(one, other), (other, one)]);
    pairs.find(|(own, _)| word.eq_ignore_ascii_case(own)).map(|(_, opposite)| opposite)
}

/// The lower-case `word` as `YES`, `Yes` or `yes`, whichever `model` is like.
fn in_the_case_of(model: &str, word: &str) -> String {
    if !model.starts_with(char::is_uppercase) {
        return word.into();
    }
    if !model.contains(char::is_lowercase) {
        return word.to_uppercase();
    }
    word[..1].to_uppercase() + &word[1..]
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_wrong_output_has_the_answers_form_and_is_beyond_any_tolerance() {
        for (answer, outputs) in [
            ("2\n", &["0\n", "1000\n"][..]),
            ("1e-9", &["2\n", "1000\n"]),
            ("-1000000000000000000", &["0\n"]),
            ("3\n4 5 6\n", &["0\n4 5 6\n", "3\n4 5 1000\n"]),
            ("YES\r\nNo\r\n", &["NO\r\nNo\n", "YES\r\nYes\n"]),
            ("Case 1: nan", &["Xase 1: nan\n", "Case 1: xan\n"]),
            ("xyz 皇后", &["yyz 皇后\n", "xyz x后\n"]),
        ] {
            assert_eq!(wrong_outputs(answer), outputs);
        }
    }
}
