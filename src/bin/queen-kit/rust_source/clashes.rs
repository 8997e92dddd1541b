//! What in a file clashes with the `struct Solution` and `main` that are put around it.

use anyhow::Result;

use super::METHOD;
use super::draft::Draft;
use super::items::{self, Block, Item};

/// A file that the driver's `call.rs` and `driver.rs` have been added to.
pub struct WithDriver {
    pub text: String,
    /// What it has that LeetCode would refuse.
    pub unpasteable: Vec<&'static str>,
}

/// The file as written, less what cannot build beside the driver. No line moves.
pub fn for_driver(source: &str) -> Result<WithDriver> {
    let source = without_shebang(source);
    let file = items::parse(&source)?;
    let mut draft = Draft::new(&source);
    drop_crate_attributes(&mut draft, &file);
    let mut unpasteable = Vec::new();
    if drop_links_to_other_files(&mut draft, &file) {
        unpasteable.push("links to other files");
    }
    let is_built = |item: &&Item| !item.is_test() && !item.has_cfg();
    if file.walk().into_iter().filter(is_built).any(is_solution_type) {
        unpasteable.push("its own `struct Solution`");
    }
    if file.items.iter().filter(is_built).any(is_main) {
        unpasteable.push("its own `main`");
    }
    if !file.attributes.is_empty() {
        unpasteable.push("`#![…]` or `//!` lines");
    }

    let mut text = draft.blanked();
    // It is still compiled, under a name of the same length.
    for main in file.items.iter().filter(|item| is_main(item)) {
        text.replace_range(main.name_bytes.clone(), "maiN");
    }
    // The call goes into the method's own module, where even a private one can be named.
    match modules_around_method(&file).last() {
        Some((_, module)) => text.insert_str(module.bytes.end - 1, r#"include!("call.rs");"#),
        None => text.push_str("\ninclude!(\"call.rs\");"),
    }
    text.push_str("\ninclude!(\"driver.rs\");\n");
    Ok(WithDriver { text, unpasteable })
}

/// The text that a judge can take, once its unused parts are dropped too.
pub struct ForJudge<'a> {
    pub draft: Draft<'a>,
    pub keeps_solution_type: bool,
}

/// Drops `main`, tests and links to other files. A `struct Solution` and `#![allow(…)]` may stay
/// only in a whole program, which they start.
pub fn for_judge<'a>(source: &'a str, file: &Block, is_whole_program: bool) -> ForJudge<'a> {
    let mut draft = Draft::new(source);
    drop_crate_attributes(&mut draft, file);
    if !is_whole_program {
        file.attributes.iter().for_each(|attribute| draft.drop_attribute(attribute));
    }
    drop_links_to_other_files(&mut draft, file);
    let blocks = file.walk().into_iter().flat_map(|item| &item.block);
    for item in blocks.chain([file]).flat_map(|block| &block.items).filter(|item| item.is_test()) {
        draft.drop_item(item);
    }
    file.items.iter().filter(|item| is_main(item)).for_each(|main| draft.drop_item(main));

    let mut top = file;
    for (module, inside) in lone_modules(file) {
        for attribute in module.attributes.iter().chain(&inside.attributes) {
            draft.drop_attribute(attribute);
        }
        draft.drop(module.after_attributes..inside.bytes.start + 1);
        draft.drop(inside.bytes.end - 1..inside.bytes.end);
        drop_links_to_other_files(&mut draft, inside);
        top = inside;
    }

    let mut keeps_solution_type = false;
    for own in top.items.iter().filter(|item| is_solution_type(item) && !item.is_test()) {
        if is_whole_program && !own.has_cfg() {
            keeps_solution_type = true;
        } else {
            own.attributes.iter().for_each(|attribute| draft.drop_attribute(attribute));
            draft.drop(own.after_attributes..own.bytes.end);
        }
    }
    ForJudge { draft, keeps_solution_type }
}

/// Makes a solution that has to stay in its module use the judge's `Solution`, and lets the judge
/// call it. No line moves.
pub fn with_solution_at_top(source: &str) -> Result<String> {
    let mut text = without_shebang(source);
    let file = items::parse(&text)?;
    let modules = modules_around_method(&file);
    let Some((_, module)) = modules.last() else { return Ok(text) };
    if lone_modules(&file).len() == modules.len() {
        return Ok(text);
    }
    for item in module.walk().into_iter().rev() {
        if item.is("fn", METHOD) && !text[item.after_attributes..].starts_with("pub") {
            text.insert_str(item.after_attributes, "pub ");
        } else if is_solution_type(item) {
            let line_ends = "\n".repeat(text[item.bytes.clone()].matches('\n').count());
            text.replace_range(
                item.bytes.clone(),
                &format!("pub(crate) use crate::Solution;{line_ends}"),
            );
        }
    }
    Ok(text)
}

/// The text with spaces in place of a `#!/…` line, which is no Rust token.
fn without_shebang(source: &str) -> String {
    let length =
        if source.starts_with("#!/") { source.lines().next().map_or(0, str::len) } else { 0 };
    " ".repeat(length) + &source[length..]
}

/// The judge decides what kind of crate this is. `allow` stays, since the code may need it.
fn drop_crate_attributes(draft: &mut Draft<'_>, file: &Block) {
    let may_stay = |text: &str| text.starts_with("allow(") || text.starts_with("doc=\"");
    for attribute in file.attributes.iter().filter(|attribute| !may_stay(&attribute.text)) {
        draft.drop_attribute(attribute);
    }
}

/// Drops what ties a file to the project that it came from, and says whether there was any.
fn drop_links_to_other_files(draft: &mut Draft<'_>, top: &Block) -> bool {
    let before = draft.clone();
    let has_own_type = top.walk().into_iter().any(is_solution_type);
    for item in top.items.iter().filter(|item| !item.is_test()) {
        let header = item.header_text().replace(['{', '}'], "");
        let in_parent = header.strip_prefix("super::").or(header.strip_prefix("crate::"));
        match (&*item.keyword, in_parent) {
            ("mod", _) if item.block.is_none() => draft.drop_item(item),
            ("use", Some("*" | "Solution")) => draft.drop_item(item),
            ("use", _) if header.ends_with("::main") => draft.drop_item(item),
            ("use", _) if header.ends_with("::Solution") && !has_own_type => draft.drop_item(item),
            // `impl super::Solution for Solution`, where the parent has a trait of that name.
            ("impl", Some("SolutionforSolution")) => draft.drop_item(item),
            ("impl", Some("Solution")) if item.name == "super" => {
                draft.drop(item.name_bytes.start..item.header[item.header.len() - 1].1.start);
            }
            _ => {}
        }
    }
    *draft != before
}

/// The modules, outermost first, in which the method is defined, each with its inside.
fn modules_around_method(block: &Block) -> Vec<(&Item, &Block)> {
    let has_method = |item: &&Item| {
        let inside = item.block.iter().flat_map(Block::walk);
        !item.is_test() && inside.into_iter().any(|item| item.is("fn", METHOD))
    };
    let holders: Vec<&Item> = block.items.iter().filter(has_method).collect();
    match holders[..] {
        [module @ Item { block: Some(inside), .. }] if module.keyword == "mod" => {
            [vec![(module, inside)], modules_around_method(inside)].concat()
        }
        _ => Vec::new(),
    }
}

/// The first of those, as long as each has nothing beside it. Such a module can be opened up
/// without any name changing its meaning.
fn lone_modules(file: &Block) -> Vec<(&Item, &Block)> {
    let mut outer = file;
    let mut lone = Vec::new();
    for (module, inside) in modules_around_method(file) {
        if outer.items.iter().filter(|item| !item.is_test() && !is_main(item)).count() > 1 {
            break;
        }
        lone.push((module, inside));
        outer = inside;
    }
    lone
}

fn is_main(item: &Item) -> bool {
    item.is("fn", "main")
}

fn is_solution_type(item: &Item) -> bool {
    item.is("struct", "Solution") || item.is("enum", "Solution")
}
