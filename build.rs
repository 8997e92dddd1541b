//! Lists the testcases and the wrong solutions for `queen-kit` to embed, so that an installed
//! kit needs no checkout, and gives the linker one flag.

use std::{env, fs, io, path::Path};

fn main() -> io::Result<()> {
    // `test` starts the kit once for each case. At a fixed address, it has no pointers to relocate
    // at each start, which saves a seventh of that time.
    let is_static =
        env::var("CARGO_CFG_TARGET_FEATURE").is_ok_and(|all| all.contains("crt-static"));
    if env::var("TARGET").is_ok_and(|target| target.ends_with("linux-gnu")) && !is_static {
        println!("cargo::rustc-link-arg-bin=queen-kit=-no-pie");
    }
    // An input much longer than one position is some other kind of case.
    list("testcases", "in", 100, "testcases.rs")?;
    list("problems/3001-minimum-moves-to-capture-the-queen/wrong", "rs", u64::MAX, "wrong.rs")
}

/// Writes a slice of `(name, bytes)` to `OUT_DIR/target`.
fn list(folder: &str, extension: &str, max_bytes: u64, target: &str) -> io::Result<()> {
    println!("cargo::rerun-if-changed={folder}");
    let mut rows = Vec::new();
    for entry in fs::read_dir(folder)? {
        let path = entry?.path();
        let is_small_file = |file: fs::Metadata| file.is_file() && file.len() <= max_bytes;
        if path.extension().is_some_and(|found| found == extension)
            && path.metadata().is_ok_and(is_small_file)
            && let Some(name) = path.file_stem().and_then(|name| name.to_str())
            && !name.starts_with('.')
            && let Ok(bytes) = fs::read(&path)
        {
            rows.push(format!("({name:?}, b\"{}\"),\n", bytes.escape_ascii()));
        }
    }
    rows.sort();
    let out_dir = env::var_os("OUT_DIR").expect("Cargo sets OUT_DIR");
    fs::write(Path::new(&out_dir).join(target), format!("&[{}]", rows.concat()))
}
