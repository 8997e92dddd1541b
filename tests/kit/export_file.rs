//! `queen-kit export -o FILE`, and the names of the targets.

use std::fs;

use crate::common::*;

#[test]
fn the_file_gets_what_stdout_would_as_utf_8() {
    let folder = Folder::new();
    folder.write("a.rs", utf16(&solution_that("rs", "// 皇后"))).write("out.rs", "old");
    let printed = folder.kit(&["export", "plain", "a.rs"]).exits(0).prints("皇后").stdout;
    for file in ["out.rs", "new.rs"] {
        assert_eq!(folder.kit(&["export", "plain", "a.rs", "-o", file]).exits(0).stdout, "");
        assert_eq!(folder.read(file), printed);
    }
    for judge in ["codeforces", "kattis", "cses", "domjudge", "SPOJ"] {
        assert_eq!(folder.kit(&["export", judge, "a.rs"]).exits(0).stdout, printed);
    }
}

#[test]
fn nothing_of_the_users_is_lost() {
    let (folder, source) = (Folder::new(), fixture("right.rs"));
    folder.write("d/a.rs", &source).write("d/bad.rs", "fn main() {}").write("d/out.rs", "old");
    fs::hard_link(folder.path("d/a.rs"), folder.path("d/hard.rs")).unwrap();
    let mut names = vec!["d/a.rs", "./d/../d/a.rs", "d/hard.rs"];
    #[cfg(unix)]
    std::os::unix::fs::symlink("a.rs", folder.path("d/soft.rs")).unwrap();
    names.push(if cfg!(windows) { "D/A.RS" } else { "d/soft.rs" });
    let before = files_in(folder.path("d"));
    for name in names {
        folder.kit(&["export", "plain", "d/a.rs", "-o", name]).refuses("is being exported");
    }
    folder.kit(&["export", "plain", "d/bad.rs", "-o", "d/out.rs"]).refuses("no such method");
    folder.kit(&["export", "plain", "d/bad.rs", "-o", "d/new.rs"]).exits(2);
    folder.kit(&["export", "plain", "d/a.rs", "-o", "absent/a.rs"]).refuses("cannot write");
    folder.kit(&["export", "icpc", "queen", "-o", "d/out.rs"]).refuses("takes no -o");
    assert_eq!((folder.read("d/a.rs"), folder.read("d/out.rs")), (source, "old".into()));
    assert_eq!(fs::read_dir(folder.path("d")).unwrap().count(), before.len());
}
