//! Drops what does not compile on a judge, provided that the solution does not need it. That is
//! usually an import which served the dropped `main`, and a helper that read its input.

use super::draft::Draft;
use super::items::{Item, item_at, walk};
use super::needed::{Needed, names_in};

/// Drops the spare items that have errors at these bytes, and says whether there were any.
pub fn drop_failing(
    draft: &mut Draft<'_>,
    file: &[Item],
    errors: impl IntoIterator<Item = usize>,
) -> bool {
    let before = draft.clone();
    let text = draft.blanked();
    let needed = Needed::in_file(&text, file);
    let has_glob = walk(file).iter().any(|item| is_glob(item, &text));

    for error in errors {
        let Some(item) = item_at(file, error) else { continue };

        if item.is_import() {
            if !may_change_a_meaning(item, &text, &needed, has_glob) {
                drop_import(draft, &text, item, error);
            }
        } else if !needed.has_part_of(item) {
            draft.drop_item(item);
        }
    }
    *draft != before
}

fn is_glob(item: &Item, text: &str) -> bool {
    item.is_import() && text[item.bytes.clone()].contains('*')
}

/// Without its import, a needed name is usually an error. But it could also compile, and mean what
/// a glob brings. And in a pattern, a constant would become a new variable.
fn may_change_a_meaning(import: &Item, text: &str, needed: &Needed<'_>, has_glob: bool) -> bool {
    for name in names_in(&text[import.name_start..import.bytes.end]) {
        let may_be_constant = name.starts_with(char::is_uppercase);
        if needed.has_name(&name) && (has_glob || may_be_constant) {
            return true;
        }
    }
    false
}

/// Drops the entry that starts at `start`. In `use {a::b, c::d};`, the other entries stay.
fn drop_import(draft: &mut Draft<'_>, text: &str, import: &Item, start: usize) {
    match end_of_entry(text, import, start) {
        Some(end) => draft.drop(start..end),
        None => draft.drop_item(import),
    }
}

/// The byte after an entry and its comma. None unless it is a plain entry of a list.
fn end_of_entry(text: &str, import: &Item, start: usize) -> Option<usize> {
    if start <= import.name_start {
        return None;
    }

    let rest = &text[start..import.bytes.end];
    match rest.match_indices([',', '{', '}']).next()? {
        (length, ",") => Some(start + length + 1),
        (length, "}") => Some(start + length),
        _ => None,
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::rust_source::items::parse;

    /// What is left of `items` if each `bad` in them is an error, and the method has this body.
    fn left_of(items: &str, body: &str) -> String {
        let method = format!("fn min_moves_to_capture_the_queen() {{ {body} }}\n");
        let source = format!("{items}\n{method}");
        let mut draft = Draft::new(&source);

        let errors = items.match_indices("bad").map(|(start, _)| start);
        let has_dropped = drop_failing(&mut draft, &parse(&source).unwrap(), errors);
        assert_eq!(has_dropped, draft.closed_up() != source);
        draft.closed_up().replace(&method, "").trim_end().into()
    }

    #[test]
    fn a_failing_helper_goes_unless_the_solution_needs_it() {
        let helpers = "fn read() { bad() }\nfn unused() {}";
        assert_eq!(left_of(helpers, ""), "fn unused() {}");
        assert_eq!(left_of(helpers, "read()"), helpers);
    }

    #[test]
    fn only_the_failing_entry_of_a_list_goes() {
        assert_eq!(left_of("use {bad::a, std::b};", ""), "use { std::b};");
        assert_eq!(left_of("use {std::b, bad::a};", ""), "use {std::b, };");
        assert_eq!(left_of("use bad::{a, b};", ""), "");
        assert_eq!(left_of("use {bad::{a, b}};", ""), "");
    }

    #[test]
    fn an_import_stays_if_its_name_could_come_to_mean_something_else() {
        assert_eq!(left_of("use bad::read;", "let read = 2;"), "");
        for (imports, body) in [
            ("use bad::ONE;", "match a { ONE => 1 }"),
            ("use std::cmp::*;\nuse bad::max;", "max(a, b)"),
        ] {
            assert_eq!(left_of(imports, body), imports);
        }
    }
}
