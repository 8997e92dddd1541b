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
fn a_stale_or_damaged_file_is_made_anew() {
    if !has("g++") {
        return;
    }
    let machine = Machine::new();
    assert!(machine.check(0));
    machine.0.write("bin/log", "");
    assert!(!machine.check(0));
    assert!(!machine.0.read("bin/log").contains("-include queen_prelude.h"));

    machine.0.write("bin/include/vector", "#define ANSWER (3)");
    assert!(machine.check(1));
    machine.0.write("bin/include/vector", "#define ANSWER 2");
    assert!(machine.check(0));

    let [file] = &machine.files()[..] else { panic!("old files pile up") };
    let mut bytes = fs::read(file).unwrap();
    let middle = bytes.len() / 2;
    bytes[middle] ^= 1;
    fs::write(file, bytes).unwrap();
    assert!(machine.check(0));
    assert_eq!(machine.files().len(), 1);
}

#[test]
fn each_compiler_has_a_file_and_only_a_few_are_kept() {
    if has("g++") {
        let machine = Machine::new();
        for version in 1..=4 {
            run(machine.command().env("EXTRA", format!("-DVERSION={version}"))).exits(0);
            assert_eq!(machine.files().len(), version.min(3));
        }
    }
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
        assert!(machine.files().len() <= 1);

        machine.check(0);
        let real = machine
            .0
            .read("bin/g++")
            .replace("echo", "case $* in *queen-kit/headers*) exit 1; esac; echo");
        machine.0.wrap("g++", real.lines().last().unwrap());
        assert!(machine.check(0));
        assert_eq!(machine.files().len(), 0);
    }
}

#[test]
fn a_refused_file_is_made_anew_and_an_unfinished_one_goes() {
    if has("g++") {
        let machine = Machine::new();
        machine.check(0);
        // It has a true checksum in its name, that of no bytes.
        let name = machine.files()[0].to_str().unwrap().to_owned();
        fs::remove_file(&name).unwrap();
        fs::write(format!("{}00000000.gch", &name[..name.len() - 12]), "").unwrap();
        assert!(machine.check(0));

        let unfinished = "cache/queen-kit/headers/.tmpAb12Cd";
        machine.0.write(unfinished, "half").write("bin/log", "");
        assert!(!machine.check(0));
        assert!(!machine.0.read("bin/log").contains("-include queen_prelude.h"));
        assert!(!machine.0.path(unfinished).exists());
    }
}
