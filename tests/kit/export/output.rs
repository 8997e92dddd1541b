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

#[test]
fn the_old_text_is_kept_unless_it_is_the_kits_own_export() {
    let folder = Folder::new();
    let export = |arguments: &[&str]| {
        // Without rustc it is quicker, and the file is written all the same.
        let mut command = folder.command(KIT);
        command.env("PATH", "/nowhere").env("XDG_CACHE_HOME", folder.path("cache"));
        run(command.env("HOME", folder.path("cache")).arg("export").args(arguments)).exits(0)
    };
    folder.write("d/mine.rs", "mine").write("d/mine.rs.1.bak", "older");
    export(&["leetcode", "-o", "d/mine.rs"]).notes("is now in d/mine.rs.2.bak\n");
    assert_eq!([1, 2].map(|it| folder.read(&format!("d/mine.rs.{it}.bak"))), ["older", "mine"]);
    let exported = folder.read("d/mine.rs");
    export(&["plain", "-o", "d/mine.rs"]);
    export(&["leetcode", "-o", "./d/mine.rs"]);
    assert_eq!(export(&["leetcode", "-o", "-"]).stdout, exported);
    assert!(files_in(folder.path("d")).len() == 3 && !folder.path("-").exists());

    // An export that was changed is the user's, and so is their own file with an export's text.
    folder.write("d/mine.rs", exported.clone() + "// Mine.").write("d/tidy.rs", &exported);
    export(&["plain", "-o", "d/mine.rs"]).notes("d/mine.rs.3.bak");
    export(&["plain", "-o", "d/tidy.rs"]).notes("d/tidy.rs.1.bak");
    if cfg!(unix) {
        fs::remove_dir_all(folder.path("cache")).unwrap();
        folder.write("cache", "a file, so there is no cache");
        export(&["plain", "-o", "d/tidy.rs"]).notes("d/tidy.rs.2.bak");
    }
}

#[test]
#[cfg(unix)]
fn nothing_is_written_if_no_copy_can_be_made() {
    let (folder, longest_name) = (Folder::new(), "x".repeat(255));
    let ran = folder.write(&longest_name, "mine").kit(&["export", "leetcode", "-o", &longest_name]);
    ran.refuses("cannot be kept in a .bak file");
    assert_eq!(folder.read(&longest_name), "mine");
    assert_eq!(fs::read_dir(folder.path("")).unwrap().count(), 2);
}

#[test]
#[cfg(unix)]
fn a_stream_is_written_to_as_it_is() {
    let folder = Folder::new();
    let text = folder.kit(&["export", "leetcode"]).exits(0).stdout;
    for redirected in ["/dev/stdout >>d/log", "/dev/fd/3 3>>d/log", "/dev/stdout | cat >>d/log"] {
        let script = format!(r#""$0" export leetcode -o {redirected}"#);
        run(folder.write("d/log", "mine\n").command("sh").args(["-c", &script, KIT])).exits(0);
        assert_eq!(folder.read("d/log"), format!("mine\n{text}"));
        assert_eq!(files_in(folder.path("d")).len(), 1);
    }
}
