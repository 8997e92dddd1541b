//! C#. The SDK's compiler is run directly: `dotnet build` needs a project, and takes ten times as long.

use std::ffi::OsString;
use std::path::{Path, PathBuf};

use anyhow::{Context, Result};
use itertools::Itertools;

use super::{Language, Program};
use crate::files::entries;
use crate::toolchain::{BuildError, BuildFolder, BuildResult};

pub const CSHARP: Language = Language {
    extensions: &["cs"],
    comment: "//",
    starter: asset!("csharp/starter.cs"),
    method: "MinMovesToCaptureTheQueen",
    signature: "public class Solution { \
                public int MinMovesToCaptureTheQueen(int a, int b, int c, int d, int e, int f) }",
    install: INSTALL,
    interpreter: None,
    files: &[("Driver.cs", asset!("csharp/Driver.cs"))],
    build,
};

const INSTALL: &str = "the .NET SDK, version 6 or later (dotnet)";
/// No sockets for a debugger, messages in English, and no need for the ICU library.
const ENVIRONMENT: [(&str, &str); 2] =
    [("DOTNET_EnableDiagnostics", "0"), ("DOTNET_SYSTEM_GLOBALIZATION_INVARIANT", "1")];
/// How the frames of the driver start, and those of the reflection that it calls through.
const OUR_FRAMES: &[&str] = &[
    "QueenKit.",
    "InvokeStub_",
    "DynamicClass.",
    "System.Reflection.",
    "System.Runtime",
    "System.Threading.Thread",
];

fn build(folder: &BuildFolder<'_>, source: &str) -> BuildResult<Program> {
    let list = folder.step(&["dotnet", "--list-sdks"])?.output;
    let sdk =
        Sdk::newest(&list).with_context(|| format!("dotnet has no SDK. Install {INSTALL}"))?;
    sdk.write_settings(folder)?;
    folder.write(&folder.copy, source)?;

    let mut job = folder.build_job(&["dotnet".as_ref(), sdk.compiler.as_os_str()]);
    job.command.extend(["-noconfig", "@options.rsp", &folder.copy].map(OsString::from));
    for (name, value) in ENVIRONMENT {
        job.set(name, value);
    }
    let step = folder.run(&job)?;

    // The compiler's words for this one are about the kit's own option `-main`.
    if step.output.starts_with("error CS8804") {
        return Err(BuildError::in_code(
            "it has statements outside any class. Move them into a `Main`",
        ));
    }
    if !step.succeeded {
        return Err(BuildError::in_code(step.output));
    }

    let program = Program::new(&["dotnet", "../../driver.dll"]);
    Ok(Program { environment: &ENVIRONMENT, tidy_stderr, ..program })
}

struct Sdk<'a> {
    compiler: PathBuf,
    /// The folder of its reference assemblies.
    library: PathBuf,
    major_version: &'a str,
}

impl<'a> Sdk<'a> {
    /// `list` has lines such as `9.0.203 [/usr/lib/dotnet/sdk]`, the oldest first.
    fn newest(list: &'a str) -> Option<Self> {
        let line = list.trim_end().lines().last()?;
        let (version, sdks) = line.strip_suffix(']')?.split_once(" [")?;
        let major_version = version.split('.').next()?;

        let packs = Path::new(sdks).with_file_name("packs").join("Microsoft.NETCore.App.Ref");
        let framework = format!("net{major_version}.0");
        let mut libraries = entries(&packs).map(|pack| pack.join("ref").join(&framework));
        let library = libraries.find(|folder| folder.is_dir())?;

        let compiler = [sdks, version, "Roslyn", "bincore", "csc.dll"].iter().collect();
        Some(Self { compiler, library, major_version })
    }

    fn write_settings(&self, folder: &BuildFolder<'_>) -> Result<()> {
        let assemblies = entries(&self.library).filter(|it| it.extension() == Some("dll".as_ref()));
        let references = assemblies.map(|file| format!("-r:\"{}\"\n", file.display())).join("");
        folder.write("options.rsp", asset!("csharp/options.rsp").to_owned() + &references)?;

        // The lowest version there can be, so that a release candidate is new enough.
        let version = format!("{}.0.0-0", self.major_version);
        let settings = asset!("csharp/driver.runtimeconfig.json").replace("VERSION", &version);
        folder.write("driver.runtimeconfig.json", settings)
    }
}

fn tidy_stderr(stderr: &str, _folder: &BuildFolder<'_>, _source: &str) -> String {
    stderr.lines().filter(|line| !is_our_frame(line)).join("\n")
}

fn is_our_frame(line: &str) -> bool {
    let Some(frame) = line.strip_prefix("   at ") else { return false };
    OUR_FRAMES.iter().any(|start| frame.starts_with(start))
}
