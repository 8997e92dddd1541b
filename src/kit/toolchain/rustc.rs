//! Runs rustc on the copy of the user's file, and reads what it says.

use std::collections::BTreeMap;
use std::ffi::OsString;
use std::ops::Range;
use std::path::Path;
use std::slice;

use anyhow::{Result, anyhow};
use itertools::Itertools;
use serde::Deserialize;

use super::crates::{self, Library};
use super::{BuildError, BuildFolder, BuildResult};

/// rustc recurses once for each link in a chain of calls.
const STACK_BYTES: usize = 256 << 20;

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

impl<'a> Rustc<'a> {
    pub fn new(folder: &'a BuildFolder<'a>) -> Self {
        Self { folder, libraries: BTreeMap::new() }
    }

    /// Compiles `text`. Of the `offered` crates, it gets those that rustc finds missing.
    pub fn compile(
        &mut self,
        text: &str,
        flags: &[&str],
        offered: &[&str],
    ) -> BuildResult<Compiled> {
        self.folder.write(&self.folder.copy, text)?;

        let mut given = Vec::new();
        loop {
            let compiled = self.run(&self.folder.copy, flags, &given)?;
            let wanted = compiled.missing_crates(offered);
            if wanted.is_empty() {
                if !compiled.succeeded {
                    self.try_crates(flags, &given)?;
                }
                return Ok(compiled);
            }

            for name in wanted {
                self.build_once(&name)?;
                given.push(name);
            }
        }
    }

    fn build_once(&mut self, name: &str) -> BuildResult<()> {
        if !self.libraries.contains_key(name) {
            let library = crates::build(self.folder, name)
                .map_err(|cause| BuildError::Crate { name: name.into(), cause })?;
            self.libraries.insert(name.into(), library);
        }
        Ok(())
    }

    /// Before the user's code is blamed: does a program that only names these crates build?
    fn try_crates(&self, flags: &[&str], crates: &[String]) -> BuildResult<()> {
        for name in crates {
            self.folder.write("control.rs", format!("extern crate {name}; fn main() {{}}"))?;
            let control = self.run("control.rs", flags, slice::from_ref(name))?;

            if !control.succeeded {
                let said = control.errors().next().map_or("", |error| &error.message);
                let cause = anyhow!("rustc cannot load what Cargo has built: {said}");
                return Err(BuildError::Crate { name: name.clone(), cause });
            }
        }
        Ok(())
    }

    fn run(&self, file: &str, flags: &[&str], crates: &[String]) -> Result<Compiled> {
        let words = [&["rustc", "--error-format=json", "-Awarnings", file], flags].concat();
        let mut job = self.folder.build_job(&words);
        job.set("RUST_MIN_STACK", STACK_BYTES.to_string());
        for name in crates {
            let Library { files, folders } = &self.libraries[name];
            job.command.extend(files.iter().map(|it| with_path(&format!("--extern={name}="), it)));
            job.command.extend(folders.iter().map(|it| with_path("-Ldependency=", it)));
        }
        let step = self.folder.run(&job)?;

        let mut diagnostics = Vec::new();
        let mut other_lines = Vec::new();
        for line in step.output.lines() {
            match serde_json::from_str::<Diagnostic>(line) {
                Ok(mut diagnostic) => {
                    diagnostic.keep_spans_in(&self.folder.copy);
                    diagnostics.push(diagnostic);
                }
                Err(_) => other_lines.push(line),
            }
        }

        Ok(Compiled {
            succeeded: step.succeeded,
            diagnostics,
            other_output: other_lines.join("\n"),
            crates: crates.to_vec(),
        })
    }
}

fn with_path(flag: &str, path: &Path) -> OsString {
    let mut word = OsString::from(flag);
    word.push(path);
    word
}

/// `rand`, of `rand::Rng`.
fn root_of(path: &str) -> &str {
    path.split("::").next().unwrap_or(path)
}

impl Compiled {
    pub fn errors(&self) -> impl Iterator<Item = &Diagnostic> {
        self.diagnostics.iter().filter(|diagnostic| diagnostic.level.starts_with("error"))
    }

    /// Those of the `offered` crates that an error finds missing, and that it was not given.
    fn missing_crates(&self, offered: &[&str]) -> Vec<String> {
        let missing = self.errors().filter_map(Diagnostic::unresolved_path).map(root_of);
        let wanted = missing.filter(|name| offered.contains(name)).map(String::from);
        wanted.filter(|name| !self.crates.contains(name)).unique().collect()
    }

    /// The first word of the path that the first error finds missing.
    pub fn missing_root(&self) -> Option<&str> {
        self.errors().next()?.unresolved_path().map(root_of)
    }

    /// What rustc said, if the code is fine but there is no linker.
    pub fn missing_linker(&self) -> Option<&str> {
        let mut messages = self.errors().map(|error| error.message.as_str());
        messages.find(|text| text.starts_with("linker `") && text.ends_with("not found"))
    }

    /// Some of the errors, as rustc prints them for people.
    pub fn message_of(&self, is_wanted: impl Fn(&Diagnostic) -> bool) -> String {
        let mut message = format!("{}\n", self.other_output);
        for error in self.errors() {
            if is_wanted(error) && !error.message.starts_with("aborting due to") {
                message += error.rendered.as_deref().unwrap_or_default();
            }
        }
        message.trim().into()
    }
}

impl Diagnostic {
    /// An error's number, or a lint's name.
    pub fn code(&self) -> &str {
        self.code.as_ref().map_or("", |code| &code.code)
    }

    /// The import, crate or module that this error says is not there.
    fn unresolved_path(&self) -> Option<&str> {
        match self.code() {
            "E0432" | "E0433" | "E0463" => self.message.split('`').nth(1),
            _ => None,
        }
    }

    /// The bytes that it is about.
    pub fn places(&self) -> impl Iterator<Item = Range<usize>> {
        self.spans.iter().filter(|span| span.is_primary).map(|span| span.byte_start..span.byte_end)
    }

    /// Forgets the spans that are in another file, or come from a macro.
    fn keep_spans_in(&mut self, file: &str) {
        let primary = self.spans.iter().find(|span| span.is_primary);
        self.file = primary.map(|span| span.file_name.clone());

        self.spans.retain(|span| span.file_name == file && span.expansion.is_none());
    }
}
