//! What the kit carries inside its binary: the testcases, the wrong solutions, and `src/lib.rs`.
//! A command takes that solution when none is named, unless the user has changed the file since.

use std::ffi::OsString;
use std::io::{self, Write};
use std::path::{Path, PathBuf};
use std::{env, fs};

use anyhow::{Result, ensure};
use capture_the_queen::input::{self, Options};
use capture_the_queen::position::{LIB_RS, Position};

use crate::files::{read_text, with_newlines};
use crate::one_position::only_position;
use crate::terminal::{self, escape_path, shell_path};

/// Names and contents, listed by `build.rs`.
type Files = &'static [(&'static str, &'static [u8])];
pub const WRONG_SOLUTIONS: Files = include!(concat!(env!("OUT_DIR"), "/wrong.rs"));
const TESTCASES: Files = include!(concat!(env!("OUT_DIR"), "/testcases.rs"));

/// The testcases that hold one position each.
pub fn named_positions() -> impl Iterator<Item = (&'static str, Position)> {
    TESTCASES.iter().filter_map(|&(name, bytes)| Some((name, only_position(bytes).ok()?)))
}

/// What messages call the built-in solution.
pub const OWN_PATH: &str = "src/lib.rs";
/// The hidden command that makes `queen-kit` act as `queen`.
pub const BUILT_IN_QUEEN: &str = "built-in-queen";

/// `src/lib.rs` as it was when the kit was built, however an editor had saved it.
pub fn solution() -> String {
    with_newlines(LIB_RS.trim_start_matches('\u{feff}'))
}

/// For `scripts/judge.sh`: prints where the kit is, or fails if it needs to be built again.
pub fn print_path() -> Result<()> {
    if let Some(checkout) = Checkout::find() {
        checkout.ensure_built()?;
    }

    let path = env::current_exe()?;
    Ok(io::stdout().write_all(path.as_os_str().as_encoded_bytes())?)
}

/// What `BUILT_IN_QUEEN` does.
pub fn answer_stdin() -> Result<()> {
    Ok(input::answer_all(io::stdin(), io::stdout().lock(), Options::default())?)
}

pub fn program() -> Result<Vec<OsString>> {
    Ok(vec![env::current_exe()?.into(), BUILT_IN_QUEEN.into()])
}

/// A copy of this package's source.
pub struct Checkout(PathBuf);

impl Checkout {
    /// The one that has just built and started the kit, or else the one that the user is in.
    pub fn find() -> Option<Self> {
        if env::var("CARGO_PKG_NAME").is_ok_and(|name| name == env!("CARGO_PKG_NAME"))
            && let Some(root) = env::var_os("CARGO_MANIFEST_DIR")
        {
            return Some(Self(root.into()));
        }

        let here = env::current_dir().ok()?;
        let root = here.ancestors().find(|folder| is_root_of_checkout(folder))?;
        Some(Self(root.into()))
    }

    pub fn solution(&self) -> PathBuf {
        self.path("src", "lib.rs")
    }

    pub fn is_edited(&self) -> Result<bool> {
        Ok(read_text(&self.solution())? != solution())
    }

    /// Fails if the kit was built from another `src/lib.rs`. Cargo does not notice a file with an
    /// old date, which `mv`, `cp -p` and `unzip` keep, so the text decides.
    fn ensure_built(&self) -> Result<()> {
        ensure!(
            !self.is_edited()?,
            "{} has changed since this queen-kit was built, so nothing was run.\n\
             To build and judge it, run {} or: cargo clean --release -p capture-the-queen, \
             and then cargo kit test",
            escape_path(&self.solution()),
            shell_path(&self.path("scripts", "judge.sh"))
        );
        Ok(())
    }

    /// A short path if the user is at the top.
    fn path(&self, folder: &str, file: &str) -> PathBuf {
        let is_here = env::current_dir().is_ok_and(|here| here == self.0);
        if is_here { Path::new(folder).join(file) } else { self.0.join(folder).join(file) }
    }
}

fn is_root_of_checkout(folder: &Path) -> bool {
    // Someone's own crate for this problem may well have the same name.
    if !folder.join("src/kit").is_dir() {
        return false;
    }

    let name_line = concat!("name=\"", env!("CARGO_PKG_NAME"), "\"");
    let manifest = fs::read_to_string(folder.join("Cargo.toml")).unwrap_or_default();
    manifest.lines().any(|line| line.replace(' ', "").starts_with(name_line))
}

/// The command that `test` judges by default.
pub fn default_program() -> Result<Vec<OsString>> {
    match Checkout::find() {
        Some(checkout) => checkout.ensure_built()?,
        None => terminal::note(
            "there is no COMMAND after --, so this judges the kit's built-in solution",
        ),
    }
    program()
}
