//! Runs rustc on the copy of the user's file, and reads what it says.

use std::collections::BTreeMap;
use std::ffi::OsString;
use std::ops::Range;
use std::path::Path;
use std::{error, fmt, slice};

use anyhow::{Context, Result, anyhow};
use itertools::Itertools;
use serde::Deserialize;

use super::BuildFolder;
use super::crates::{self, Library};

pub struct Rustc<'a> {
    pub folder: &'a BuildFolder<'a>,
    /// The crates that have been built so far.
    libraries: BTreeMap<String, Library>,
}

pub struct Compiled {
    pub succeeded: bool,
    diagnostics: Vec<Diagnostic>,
    /// What was not JSON.
    other_output: String,
    /// The crates that it was given.
    pub crates: Vec<String>,
}

#[derive(Deserialize)]
pub struct Diagnostic {
    pub message: String,
    level: String,
    code: Option<Code>,
    spans: Vec<Span>,
    rendered: Option<String>,
    /// The file that it is about. It stays known when `keep_spans_in` forgets the rest.
    #[serde(skip)]
    pub file: Option<String>,
}

#[derive(Deserialize)]
struct Code {
    code: String,
}

#[derive(Deserialize)]
struct Span {
    file_name: String,
    byte_start: usize,
    byte_end: usize,
    is_primary: bool,
    expansion: Option<serde::de::IgnoredAny>,
}

/// The context of an error from Cargo.
#[derive(Debug)]
pub struct CrateNotBuilt(pub String);

impl fmt::Display for CrateNotBuilt {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(out, "cannot build the crate `{}`, which takes Cargo and, once, the network", self.0)
    }
}

impl error::Error for CrateNotBuilt {}

impl<'a> Rustc<'a> {
    pub fn new(folder: &'a BuildFolder<'a>) -> Self {
        Self { folder, libraries: BTreeMap::new() }
    }

    /// Compiles `text`. Of the `offered` crates, it gets those that rustc finds missing.
    pub fn compile(&mut self, text: &str, flags: &[&str], offered: &[&str]) -> Result<Compiled> {
        self.folder.write(&self.folder.copy, text)?;
        let mut given = Vec::new();
        loop {
            let compiled = self.run(&self.folder.copy, flags, &given)?;
            let missing = compiled.errors().flat_map(Diagnostic::unresolved_path).map(root_of);
            let wanted = missing.filter(|name| offered.contains(name)).map(String::from);
            let wanted = wanted.filter(|name| !given.contains(name)).unique().collect_vec();
            if wanted.is_empty() {
                if !compiled.succeeded {
                    self.try_crates(flags, &given)?;
                }
                return Ok(compiled);
            }
            for name in wanted {
                if !self.libraries.contains_key(&name) {
                    let library = crates::build(self.folder, &name);
                    let library = library.context(CrateNotBuilt(name.clone()))?;
                    self.libraries.insert(name.clone(), library);
                }
                given.push(name);
            }
        }
    }

    /// Before the user's code is blamed: does a program that only names these crates build?
    fn try_crates(&self, flags: &[&str], crates: &[String]) -> Result<()> {
        for name in crates {
            self.folder.write("control.rs", format!("extern crate {name}; fn main() {{}}"))?;
            let control = self.run("control.rs", flags, slice::from_ref(name))?;
            if !control.succeeded {
                let cause = control.errors().next().map_or("", |error| &error.message);
                let error = anyhow!("rustc cannot load what Cargo has built: {cause}");
                return Err(error.context(CrateNotBuilt(name.clone())));
            }
        }
        Ok(())
    }

    fn run(&self, file: &str, flags: &[&str], crates: &[String]) -> Result<Compiled> {
        let words = [&["rustc", "--error-format=json", "-Awarnings", file], flags];
        let mut command = words.concat().into_iter().map(OsString::from).collect_vec();
        let with_path =
            |flag: &str, path: &Path| OsString::from_iter([flag.as_ref(), path.as_os_str()]);
        for name in crates {
            let Library { files, folders } = &self.libraries[name];
            command.extend(files.iter().map(|file| with_path(&format!("--extern={name}="), file)));
            command.extend(folders.iter().map(|folder| with_path("-Ldependency=", folder)));
        }
        let mut job = self.folder.build_job(&command);
        // rustc recurses once for each link in a chain of calls.
        job.set("RUST_MIN_STACK", (256 << 20).to_string());
        let step = self.folder.run(&job)?;
        let lines = step.output.lines().map(|line| serde_json::from_str(line).or(Err(line)));
        let (mut diagnostics, others): (Vec<Diagnostic>, Vec<&str>) = lines.partition_result();
        diagnostics.iter_mut().for_each(|message| message.keep_spans_in(&self.folder.copy));
        let (other_output, crates) = (others.join("\n"), crates.to_vec());
        Ok(Compiled { succeeded: step.succeeded, diagnostics, other_output, crates })
    }
}

/// `rand`, of `rand::Rng`.
pub fn root_of(path: &str) -> &str {
    path.split("::").next().unwrap_or(path)
}

impl Compiled {
    pub fn errors(&self) -> impl Iterator<Item = &Diagnostic> {
        self.diagnostics.iter().filter(|diagnostic| diagnostic.level.starts_with("error"))
    }

    /// What rustc said, if the code is fine but there is no linker.
    pub fn missing_linker(&self) -> Option<&str> {
        let is_missing = |text: &&str| text.starts_with("linker `") && text.ends_with("not found");
        self.errors().map(|error| &*error.message).find(is_missing)
    }

    /// Some of the errors, as rustc prints them for people.
    pub fn message_of(&self, is_wanted: impl Fn(&Diagnostic) -> bool) -> String {
        let errors = self.errors().filter(|error| !error.message.starts_with("aborting due to"));
        let rendered =
            errors.filter(|error| is_wanted(error)).flat_map(|error| &error.rendered).join("");
        format!("{}\n{rendered}", self.other_output).trim().into()
    }
}

impl Diagnostic {
    /// An error's number, or a lint's name.
    pub fn code(&self) -> &str {
        self.code.as_ref().map_or("", |code| &code.code)
    }

    /// The import, crate or module that this error says is not there.
    pub fn unresolved_path(&self) -> Option<&str> {
        let is_unresolved = matches!(self.code(), "E0432" | "E0433" | "E0463");
        self.message.split('`').nth(1).filter(|_| is_unresolved)
    }

    /// The bytes that it is about.
    pub fn places(&self) -> impl Iterator<Item = Range<usize>> {
        self.spans.iter().filter(|span| span.is_primary).map(|span| span.byte_start..span.byte_end)
    }

    /// Forgets the spans that are in another file, or come from a macro.
    fn keep_spans_in(&mut self, file: &str) {
        self.file =
            self.spans.iter().find(|span| span.is_primary).map(|span| span.file_name.clone());
        self.spans.retain(|span| span.file_name == file && span.expansion.is_none());
    }
}
