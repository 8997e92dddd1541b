//! The layout that `docs/code.md` describes. It reads each file's `use` lines, which rustfmt keeps in
//! one form.

use std::collections::{BTreeMap, BTreeSet};
use std::fs;

use itertools::Itertools;

use crate::common::*;

type Module = Vec<String>;

/// Each module of the crate in this folder, with its text.
fn modules(folder: &str) -> BTreeMap<Module, String> {
    let root = format!("{ROOT}/{folder}");
    let files = walkdir::WalkDir::new(&root).into_iter().map(|entry| entry.unwrap().into_path());
    let files = files.filter(|path| path.extension().is_some_and(|end| end == "rs"));
    let module = |path: &std::path::Path| {
        let path = path.strip_prefix(&root).unwrap().with_extension("");
        let names = path.iter().map(|name| name.to_str().unwrap().to_owned());
        names.filter(|name| !["mod", "main", "lib"].contains(&name.as_str())).collect()
    };
    files.map(|path| (module(&path), fs::read_to_string(&path).unwrap())).collect()
}

/// The modules that `use` lines name: for each path, its longest start that is one.
fn imports(from: &Module, all: &BTreeMap<Module, String>) -> BTreeSet<Module> {
    let mut found = BTreeSet::new();
    for line in all[from].split("\nuse ").skip(1).map(|rest| rest.split(';').next().unwrap()) {
        let (start, ends) = line.split_once('{').unwrap_or((line, ""));
        for end in ends.split([',', '}']) {
            let mut path = from.clone();
            let mut is_ours = false;
            for name in start.split("::").chain([end.trim()]).filter(|name| !name.is_empty()) {
                match name {
                    "crate" => path.clear(),
                    "super" => _ = path.pop(),
                    _ if all.contains_key(&[&path[..], &[name.into()]].concat()) => {
                        path.push(name.into())
                    }
                    _ => break,
                }
                is_ours = true;
            }
            // `use super::{a, b}` has an empty last part, which names nothing.
            if is_ours && path != *from && (ends.is_empty() || !end.trim().is_empty()) {
                found.insert(path);
            }
        }
    }
    found
}

/// Panics if the edges go in a circle.
fn assert_no_circle(mut edges: BTreeSet<(Module, Module)>) {
    while !edges.is_empty() {
        let importers: BTreeSet<Module> = edges.iter().map(|(from, _)| from.clone()).collect();
        let before = edges.len();
        edges.retain(|(_, to)| importers.contains(to));
        assert!(edges.len() < before, "a circle is among {edges:?}");
    }
}

#[test]
fn no_modules_import_each_other() {
    let all = modules("src/kit");
    let edges =
        all.keys().flat_map(|from| imports(from, &all).into_iter().map(|to| (from.clone(), to)));
    let edges: BTreeSet<_> = edges.collect();
    assert!(edges.len() > 100);

    // The same holds for folders, and no command imports another.
    let top = |module: &Module| module.iter().take(1).cloned().collect_vec();
    assert_no_circle(
        edges.iter().map(|(from, to)| (top(from), top(to))).filter(|(a, b)| a != b).collect(),
    );
    for (from, to) in &edges {
        if let ([importer, ..], [imported, ..]) = (&from[..], &to[..]) {
            let commands = ["add", "check", "explain", "export", "new", "runner"];
            assert!(!commands.contains(&&**imported) || importer == imported, "{from:?} {to:?}");
        }
    }

    // Nor do the stages of `check`, though a stage's unit tests may use any.
    let stage = |module: &Module| module.iter().take(2).cloned().collect_vec();
    let in_check = edges.iter().filter(|(from, _)| {
        from.first().is_some_and(|top| top == "check") && !from.ends_with(&["tests".into()])
    });
    assert_no_circle(
        in_check.map(|(from, to)| (stage(from), stage(to))).filter(|(a, b)| a != b).collect(),
    );
    assert_no_circle(edges);
}

/// Otherwise an import could hide from the test above.
#[test]
fn another_module_is_named_only_in_a_use_line() {
    let mut all = modules("src/kit");
    all.retain(|module, _| module.first().is_none_or(|top| top != "assets"));

    for (module, text) in all {
        let without_tests = text.split("#[cfg(test)]\nmod tests {").next().unwrap();
        let code = without_tests.lines().filter(|line| !line.starts_with("use "));
        for line in code.map(|line| line.split(['"', '/']).next().unwrap()) {
            assert!(!line.contains("crate::") && !line.contains("super::"), "{module:?}: {line}");
        }
    }
}

#[test]
fn tests_import_only_from_common() {
    let mut all = modules("tests/kit");
    all.retain(|module, _| module.first().is_some_and(|top| top != "common"));
    assert!(all.len() > 40);

    for (module, text) in all {
        let ours =
            text.lines().filter(|it| it.starts_with("use crate") || it.starts_with("use super"));
        for line in ours {
            assert!(line.starts_with("use crate::common::"), "{module:?}: {line}");
        }
    }
}
