//! What in a file clashes with the `struct Solution` and `main` that are put around it.

use anyhow::Result;
use itertools::Itertools;

use super::METHOD;
use super::draft::Draft;
use super::items::{self, Item, Kind, walk};

/// The user's `main` is still compiled, under a name of the same length.
pub const RENAMED_MAIN: &str = "maiN";
pub const CALL: &str = r#"include!("call.rs");"#;

pub struct WithDriver {
    pub text: String,
    /// What the file has that LeetCode would refuse.
    pub unpasteable: Vec<&'static str>,
}

/// The file as written, with the driver, and less what cannot build beside it. No line moves.
pub fn for_driver(source: &str) -> Result<WithDriver> {
    let source = without_shebang(source);
    let file = items::parse(&source)?;

    let mut draft = Draft::new(&source);
    drop_inner_attributes_but_allow(&mut draft, &file);
    let had_links = drop_links_to_other_files(&mut draft, &file);

    let mut text = draft.blanked();
    for main in mains(&file) {
        text.replace_range(main.name_start..main.name_start + "main".len(), RENAMED_MAIN);
    }

    // The call goes into the method's own module, where even a private one can be named.
    match modules_around_method(&file).last() {
        Some(module) => text.insert_str(module.body.end - 1, CALL),
        None => text.extend(["\n", CALL]),
    }
    text.push_str("\ninclude!(\"driver.rs\");\n");

    Ok(WithDriver { text, unpasteable: unpasteable(&file, had_links) })
}

fn unpasteable(file: &[Item], had_links: bool) -> Vec<&'static str> {
    let mut found = Vec::new();
    if had_links {
        found.push("links to other files");
    }
    if walk(file).into_iter().any(|item| is_solution_type(item) && is_always_built(item)) {
        found.push("its own `struct Solution`");
    }
    if mains(file).any(is_always_built) {
        found.push("its own `main`");
    }
    if inner_attributes(file).next().is_some() {
        found.push("`#![…]` or `//!` lines");
    }
    found
}

pub struct Cleared<'a> {
    pub draft: Draft<'a>,
    pub keeps_solution_type: bool,
}

/// Drops `main`, tests and links to other files. A `struct Solution` and `#![allow(…)]` may stay
/// only in a whole program, which they start.
pub fn for_judge<'a>(source: &'a str, file: &[Item], is_program: bool) -> Cleared<'a> {
    let mut draft = Draft::new(source);
    if is_program {
        drop_inner_attributes_but_allow(&mut draft, file);
    } else {
        drop_inner_attributes(&mut draft, file);
    }
    drop_links_to_other_files(&mut draft, file);

    let inner_items = walk(file).into_iter().flat_map(|item| &item.items);
    let tests = inner_items.chain(file).filter(|item| item.is_test());
    for item in tests.chain(mains(file)) {
        draft.drop_item(item);
    }

    let top = open_lone_modules(&mut draft, file);

    let mut keeps_solution_type = false;
    for own_type in top.iter().filter(|item| is_solution_type(item) && !item.is_test()) {
        if is_program && is_always_built(own_type) {
            keeps_solution_type = true;
        } else {
            draft.drop_code(own_type.bytes.clone());
        }
    }
    Cleared { draft, keeps_solution_type }
}

/// Drops the `mod name {` and `}` of each `lone_module`. Returns the items that are then at the top.
fn open_lone_modules<'a>(draft: &mut Draft<'_>, file: &'a [Item]) -> &'a [Item] {
    let mut top = file;
    while let Some(module) = lone_module(top) {
        draft.drop_code(module.bytes.start..module.body.start + 1);
        draft.drop(module.body.end - 1..module.body.end);

        top = &module.items;
        drop_inner_attributes(draft, top);
        drop_links_to_other_files(draft, top);
    }
    top
}

/// Makes a solution that has to stay in its module use the judge's `Solution`, and lets the judge
/// call it. No line moves.
pub fn with_solution_at_top(source: &str) -> Result<String> {
    let mut text = without_shebang(source);
    let file = items::parse(&text)?;

    let mut top = &file[..];
    while let Some(module) = lone_module(top) {
        top = &module.items;
    }
    let Some(module) = modules_around_method(top).pop() else { return Ok(text) };

    // From the end, so that each change leaves the places of the rest as they are.
    for item in walk(&module.items).into_iter().rev() {
        if item.is(Kind::Function, METHOD) && !text[item.after_attributes..].starts_with("pub") {
            text.insert_str(item.after_attributes, "pub ");
        } else if is_solution_type(item) {
            let line_ends = "\n".repeat(text[item.bytes.clone()].matches('\n').count());
            let import = format!("pub(crate) use crate::Solution;{line_ends}");
            text.replace_range(item.bytes.clone(), &import);
        }
    }
    Ok(text)
}

/// The text with spaces in place of a `#!/…` line, which is no Rust token.
fn without_shebang(source: &str) -> String {
    if !source.starts_with("#!/") {
        return source.into();
    }

    let length = source.lines().next().map_or(0, str::len);
    " ".repeat(length) + &source[length..]
}

/// The judge decides what kind of crate this is.
fn drop_inner_attributes(draft: &mut Draft<'_>, top: &[Item]) {
    for attribute in inner_attributes(top) {
        draft.drop_code(attribute.bytes.clone());
    }
}

/// Where the text starts the file, `//!` is harmless, and the code may need its `#![allow(…)]`.
fn drop_inner_attributes_but_allow(draft: &mut Draft<'_>, file: &[Item]) {
    for attribute in inner_attributes(file) {
        let name = attribute.name();
        if !name.starts_with("allow(") && !name.starts_with("doc=\"") {
            draft.drop_code(attribute.bytes.clone());
        }
    }
}

/// Drops what ties a file to the project that it came from, and says whether there was any.
fn drop_links_to_other_files(draft: &mut Draft<'_>, top: &[Item]) -> bool {
    let before = draft.clone();
    let has_own_type = walk(top).into_iter().any(is_solution_type);

    for item in top.iter().filter(|item| !item.is_test()) {
        if is_link(item, has_own_type) {
            draft.drop_item(item);
        } else if item.kind == Kind::Impl && path_of(item) == ["super", "Solution"] {
            let prefix = draft.source[item.name_start..].find("Solution").unwrap_or(0);
            draft.drop(item.name_start..item.name_start + prefix);
        }
    }
    *draft != before
}

fn is_link(item: &Item, has_own_type: bool) -> bool {
    if item.is_other_file() {
        return true;
    }

    let path = path_of(item);
    let is_list = item.header.iter().any(|token| token.contains(','));
    match (item.kind, &path[..]) {
        (Kind::Use, ["super" | "crate", "*" | "Solution"]) => true,
        (Kind::Use, _) if is_list || path.contains(&"as") => false,
        (Kind::Use, [_, .., "main"]) => true,
        // If the file has the type, the import may well come from a module in this file.
        (Kind::Use, [_, .., "Solution"]) => !has_own_type,
        // The parent has a trait of the same name.
        (Kind::Impl, ["super" | "crate", "Solution", "for", "Solution"]) => true,
        _ => false,
    }
}

/// The header without colons and braces, so that `super::{Solution}` is `["super", "Solution"]`.
fn path_of(item: &Item) -> Vec<&str> {
    let words = item.header.iter().flat_map(|token| token.split([' ', ':', '{', '}']));
    words.filter(|word| !word.is_empty()).collect()
}

/// The modules, outermost first, in which the method is defined.
fn modules_around_method(items: &[Item]) -> Vec<&Item> {
    let mut modules = Vec::new();
    let mut items = items;
    while let Ok(owner) = items.iter().filter(|item| has_method(item)).exactly_one()
        && owner.kind == Kind::Module
    {
        modules.push(owner);
        items = &owner.items;
    }
    modules
}

fn has_method(item: &Item) -> bool {
    !item.is_test() && walk(&item.items).iter().any(|inner| inner.is(Kind::Function, METHOD))
}

/// The outermost module around the method, if nothing stands beside it. Then no name changes its
/// meaning when the module is opened up.
fn lone_module(items: &[Item]) -> Option<&Item> {
    let staying = items.iter().filter(|item| {
        !item.is_test() && !item.is(Kind::Function, "main") && item.kind != Kind::InnerAttribute
    });
    if staying.count() != 1 {
        return None;
    }
    modules_around_method(items).first().copied()
}

fn mains(file: &[Item]) -> impl Iterator<Item = &Item> {
    file.iter().filter(|item| item.is(Kind::Function, "main"))
}

fn inner_attributes(items: &[Item]) -> impl Iterator<Item = &Item> {
    items.iter().filter(|item| item.kind == Kind::InnerAttribute)
}

fn is_always_built(item: &Item) -> bool {
    !item.is_test() && !item.attributes.iter().any(|text| text.starts_with("cfg("))
}

fn is_solution_type(item: &Item) -> bool {
    item.is(Kind::Struct, "Solution") || item.is(Kind::Enum, "Solution")
}
