//! The crates that judges offer. Cargo builds each once, in the user's cache folder.

use std::fs;
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, bail};
use itertools::Itertools;
use serde::Deserialize;

use super::{BuildFolder, Step};
use crate::terminal::escape_path;
use crate::toolchain;

pub const ON_LEETCODE: [&str; 3] = ["itertools", "rand", "regex"];
/// Those of AtCoder's crates that the kit builds in AtCoder's version.
pub const ON_ATCODER: [&str; 2] = ["itertools", "proconio"];
pub const ALL: [&str; 4] = ["itertools", "proconio", "rand", "regex"];

/// AtCoder's list of 2023, less `ON_ATCODER` and the `num_*` and `rand_*` families.
#[rustfmt::skip]
const OTHERS_ON_ATCODER: &[&str] = &[
    "ac_library", "alga", "amplify", "amplify_derive", "amplify_num", "argio", "ascii", "az",
    "bitset_fixed", "bitvec", "bstr", "btreemultimap", "counter", "easy_ext", "either",
    "fixedbitset", "getrandom", "glidesort", "hashbag", "im_rc", "indexing", "indexmap",
    "itertools_num", "lazy_static", "libm", "maplit", "memoise", "multimap", "multiversion",
    "nalgebra", "ndarray", "num", "omniswap", "once_cell", "ordered_float", "pathfinding",
    "permutohedron", "petgraph", "rand", "recur_fn", "regex", "rustc_hash", "smallvec",
    "static_assertions", "superslice", "tap", "text_io", "varisat",
];

pub fn is_other_on_atcoder(name: &str) -> bool {
    name.starts_with("num_") || name.starts_with("rand_") || OTHERS_ON_ATCODER.contains(&name)
}

/// Downloading and building a crate may take this long.
const CARGO_SECONDS: f64 = 900.0;

/// A line of Cargo's JSON about something that it has built.
#[derive(Deserialize)]
struct Artifact {
    target: ArtifactTarget,
    filenames: Vec<PathBuf>,
}

#[derive(Deserialize)]
struct ArtifactTarget {
    name: String,
}

/// A built crate. Every path is from Cargo's JSON, since its layout changes between versions.
pub struct Library {
    /// Its `.rlib`, and its `.rmeta` if it has one: the metadata may be there alone.
    pub files: Vec<PathBuf>,
    /// Where the crates that it depends on lie.
    pub folders: Vec<PathBuf>,
}

/// Builds one of `ALL`, unless that is done already.
pub fn build(folder: &BuildFolder<'_>, name: &str) -> Result<Library> {
    let project = write_project(name)?;
    let mut step = run_cargo(folder, &project, &["--offline"])?;
    if !step.succeeded {
        step = run_cargo(folder, &project, &[])?;
    }

    let artifacts = step.output.lines().flat_map(serde_json::from_str::<Artifact>).collect_vec();
    let own = artifacts.iter().filter(|built| built.target.name == name);
    let files = own.flat_map(|built| built.filenames.clone()).collect_vec();
    if !step.succeeded || files.is_empty() {
        let error = step.output.lines().find(|line| line.starts_with("error"));
        bail!("{}", error.unwrap_or("Cargo built nothing"));
    }

    let all_files = artifacts.iter().flat_map(|built| &built.filenames);
    let folders = all_files.map(|file| file.with_file_name("")).unique().collect();
    Ok(Library { files, folders })
}

fn run_cargo(folder: &BuildFolder<'_>, project: &Path, flags: &[&str]) -> Result<Step> {
    let build = ["cargo", "build", "--release", "--message-format=json", "--target-dir=target"];
    let mut job = folder.build_job(&[&build, flags].concat());
    job.folder = Some(project.into());
    job.limits.seconds = CARGO_SECONDS;

    // The rustc that will build the user's file, whatever Cargo's settings name.
    job.set("RUSTC", "rustc");
    folder.run(&job)
}

/// An empty library that depends on the crate.
fn write_project(name: &str) -> Result<PathBuf> {
    let project = toolchain::cache_folder(name)?;
    let manifest = asset!("rust/crates.toml").replace("CRATE", name);

    for (name, text) in [("lib.rs", ""), ("Cargo.toml", &manifest)] {
        // A file with a new date would be built again.
        let file = project.join(name);
        if fs::read_to_string(&file).is_ok_and(|old| old == text) {
            continue;
        }
        toolchain::replace(&file, text.as_bytes())
            .with_context(|| format!("cannot write in {}", escape_path(&project)))?;
    }
    Ok(project)
}
