//! The precompiled C++ headers cost time at worst, and never a verdict.

use std::fs;
use std::path::PathBuf;

use crate::common::*;

/// A g++ whose headers are quick to precompile, and a cache of its own.
struct Machine(Folder);

impl Machine {
    fn new() -> Self {
        let folder = Folder::new();
        folder.light_gpp().write("bin/include/vector", "#define ANSWER 2");
        let source = "struct Solution { int minMovesToCaptureTheQueen(int, int, int, int, int, int) { return ANSWER; } };";
        folder.write("a.cpp", source);
        Self(folder)
    }

    fn command(&self) -> assert_cmd::Command {
        let mut command = self.0.command(KIT);
        command.env("PATH", self.0.bin_first()).env("XDG_CACHE_HOME", self.0.path("cache"));
        command.args(["check", "a.cpp"]).args(ONE);
        command
    }

    /// Whether it had to precompile.
    #[track_caller]
    fn check(&self, code: i32) -> bool {
        run(&mut self.command()).exits(code).stderr.contains("precompiling")
    }

    fn files(&self) -> Vec<PathBuf> {
        files_in(self.0.path("cache/queen-kit/headers"))
    }
}

#[test]
fn a_file_is_made_once_for_each_compiler_and_library_and_again_if_it_is_refused() {
    if !has("g++") {
        return;
    }
    let machine = Machine::new();
    assert!(machine.check(0));
    machine.0.write("bin/log", "");
    assert!(!machine.check(0));
    assert!(!machine.0.read("bin/log").contains("-include queen_prelude.h"));

    let [file] = &machine.files()[..] else { panic!("expected one file") };
    fs::write(file, "damaged").unwrap();
    assert!(machine.check(0));
    assert!(!machine.check(0));

    run(machine.command().env("EXTRA", "-DVERSION=2")).exits(0);
    assert_eq!(machine.files().len(), 2);

    machine.0.write("bin/include/cstddef", "#define ANOTHER_LIBRARY");
    assert!(machine.check(0));
}

#[test]
fn no_cache_or_a_useless_one_or_two_kits_at_once_change_nothing() {
    if has("g++") {
        let machine = Machine::new();
        machine.0.write("cache", "a file, so no folder can be made");
        assert!(!machine.check(0));

        fs::remove_file(machine.0.path("cache")).unwrap();
        std::thread::scope(|scope| {
            scope.spawn(|| machine.check(0));
            machine.check(0);
        });
        assert!(machine.files().len() == 1);

        machine.check(0);
        let real = machine
            .0
            .read("bin/g++")
            .replace("echo", "case $* in *queen-kit/headers*) exit 1; esac; echo");
        machine.0.wrap("g++", real.lines().last().unwrap());
        assert!(machine.check(0));
    }
}
