//! What in a file clashes with the `struct Solution` and `main` that are put around it.

use anyhow::Result;
use itertools::Itertools;

use super::METHOD;
use super::draft::Draft;
use super::items::{self, Item, Kind, walk};

/// The user's `main` is still compiled, under a name of the same length.
pub const RENAMED_MAIN: &str = "maiN";
pub const CALL: &str = r#"include!("call.rs");"#;

/// The file as written, with the driver, and less what cannot build beside it. No line moves.
/// Also says what the file has that LeetCode would refuse.
pub fn for_driver(source: &str) -> Result<(String, Vec<&'static str>)> {
    let source = without_shebang(source);
    let file = items::parse(&source)?;
    let mut draft = Draft::new(&source);
    drop_inner_attributes(&mut draft, &file, true);
    let has_type =
        walk(&file).into_iter().any(|item| is_solution_type(item) && is_always_built(item));
    let mains = file.iter().filter(|item| item.is(Kind::Function, "main"));
    let clashes = [
        (drop_links_to_other_files(&mut draft, &file), "links to other files"),
        (has_type, "its own `struct Solution`"),
        (mains.clone().any(is_always_built), "its own `main`"),
        (file.iter().any(|item| item.kind == Kind::InnerAttribute), "`#![…]` or `//!` lines"),
    ];
    let unpasteable = clashes.iter().flat_map(|&(has, what)| has.then_some(what)).collect();

    let mut text = draft.blanked();
    for main in mains {
        text.replace_range(main.name_start..main.name_start + "main".len(), RENAMED_MAIN);
    }
    // The call goes into the method's own module, where even a private one can be named.
    match modules_around_method(&file).last() {
        Some(module) => text.insert_str(module.body.end - 1, CALL),
        None => text.extend(["\n", CALL]),
    }
    text.push_str("\ninclude!(\"driver.rs\");\n");
    Ok((text, unpasteable))
}

/// Drops `main`, tests and links to other files. A `struct Solution` and `#![allow(…)]` may stay
/// only in a whole program, which they start. Also says whether the struct has stayed.
pub fn for_judge<'a>(source: &'a str, file: &[Item], is_program: bool) -> (Draft<'a>, bool) {
    let mut draft = Draft::new(source);
    drop_inner_attributes(&mut draft, file, is_program);
    drop_links_to_other_files(&mut draft, file);
    let all = walk(file).into_iter().flat_map(|item| &item.items).chain(file);
    let mains = file.iter().filter(|item| item.is(Kind::Function, "main"));
    all.filter(|item| item.is_test()).chain(mains).for_each(|item| draft.drop_item(item));

    let mut top = file;
    while let Some(module) = lone_module(top) {
        top = &module.items;
        draft.drop_code(module.bytes.start..module.body.start + 1);
        draft.drop(module.body.end - 1..module.body.end);
        drop_inner_attributes(&mut draft, top, false);
        drop_links_to_other_files(&mut draft, top);
    }

    let own_types = top.iter().filter(|item| is_solution_type(item) && !item.is_test());
    let (kept, dropped): (Vec<&Item>, Vec<&Item>) =
        own_types.partition(|own| is_program && is_always_built(own));
    dropped.iter().for_each(|own| draft.drop_code(own.bytes.clone()));
    (draft, !kept.is_empty())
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
    let length = source.lines().next().filter(|line| line.starts_with("#!/")).map_or(0, str::len);
    " ".repeat(length) + &source[length..]
}

/// The judge decides what kind of crate this is. `allow` stays if it can, as the code may need it.
fn drop_inner_attributes(draft: &mut Draft<'_>, top: &[Item], starts_the_file: bool) {
    for attribute in top.iter().filter(|item| item.kind == Kind::InnerAttribute) {
        let is_harmless =
            ["allow(", "doc=\""].iter().any(|start| attribute.name().starts_with(start));
        if !(starts_the_file && is_harmless) {
            draft.drop_code(attribute.bytes.clone());
        }
    }
}

/// Drops what ties a file to the project that it came from, and says whether there was any.
fn drop_links_to_other_files(draft: &mut Draft<'_>, top: &[Item]) -> bool {
    let before = draft.clone();
    let has_own_type = walk(top).into_iter().any(is_solution_type);
    for item in top.iter().filter(|item| !item.is_test()) {
        // Without colons and braces, `super::{Solution}` is `["super", "Solution"]`.
        let header = item.header.join(" ");
        let path = header.split([' ', ':', '{', '}']).filter(|word| !word.is_empty()).collect_vec();
        match (item.kind, &path[..]) {
            _ if item.is_other_file() => draft.drop_item(item),
            (Kind::Use, ["super" | "crate", "*" | "Solution"]) => draft.drop_item(item),
            (Kind::Use, _) if header.contains(',') || path.contains(&"as") => {}
            (Kind::Use, [_, .., "main"]) => draft.drop_item(item),
            // It may just as well come from a module in this file.
            (Kind::Use, [_, .., "Solution"]) if !has_own_type => draft.drop_item(item),
            // The parent has a trait of the same name.
            (Kind::Impl, ["super" | "crate", "Solution", "for", "Solution"]) => {
                draft.drop_item(item)
            }
            (Kind::Impl, ["super", "Solution"]) => {
                let prefix = draft.source[item.name_start..].find("Solution").unwrap_or(0);
                draft.drop(item.name_start..item.name_start + prefix);
            }
            _ => {}
        }
    }
    *draft != before
}

/// The modules, outermost first, in which the method is defined.
fn modules_around_method(items: &[Item]) -> Vec<&Item> {
    let has_method =
        |item: &&Item| walk(&item.items).iter().any(|item| item.is(Kind::Function, METHOD));
    match items.iter().filter(|item| !item.is_test()).filter(has_method).collect::<Vec<_>>()[..] {
        [module] if module.kind == Kind::Module => {
            [vec![module], modules_around_method(&module.items)].concat()
        }
        _ => Vec::new(),
    }
}

/// The first of those, if nothing stands beside it. Then no name changes its meaning when the
/// module is opened up.
fn lone_module(items: &[Item]) -> Option<&Item> {
    let stays = |item: &&Item| {
        !item.is_test() && !item.is(Kind::Function, "main") && item.kind != Kind::InnerAttribute
    };
    let is_alone = items.iter().filter(stays).count() == 1;
    modules_around_method(items).first().copied().filter(|_| is_alone)
}

fn is_always_built(item: &Item) -> bool {
    !item.is_test() && !item.attributes.iter().any(|text| text.starts_with("cfg("))
}

fn is_solution_type(item: &Item) -> bool {
    item.is(Kind::Struct, "Solution") || item.is(Kind::Enum, "Solution")
}
