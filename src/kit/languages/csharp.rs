//! C#. The SDK's compiler is run directly: `dotnet build` needs a project, and takes ten times as long.

use std::ffi::OsString;
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, ensure};
use itertools::Itertools;

use super::{Language, Program};
use crate::files::entries;
use crate::toolchain::{BuildFolder, CompileError};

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

fn build(folder: &BuildFolder<'_>, source: &str) -> Result<Program> {
    let sdks = folder.step(&["dotnet", "--list-sdks"])?.output;
    let (compiler, library, major) =
        newest_sdk(&sdks).with_context(|| format!("dotnet has no SDK. Install {INSTALL}"))?;
    let assemblies = entries(&library).filter(|file| file.extension() == Some("dll".as_ref()));
    let references = assemblies.map(|file| format!("-r:\"{}\"\n", file.display())).join("");
    folder.write("options.rsp", asset!("csharp/options.rsp").to_owned() + &references)?;
    // The lowest version there can be, so that a release candidate is new enough.
    let version = format!("{major}.0.0-0");
    let settings = asset!("csharp/driver.runtimeconfig.json").replace("VERSION", &version);
    folder.write("driver.runtimeconfig.json", settings)?;
    folder.write(&folder.copy, source)?;

    let mut job = folder.build_job(&["dotnet".as_ref(), compiler.as_os_str()]);
    job.command.extend(["-noconfig", "@options.rsp", &folder.copy].map(OsString::from));
    ENVIRONMENT.iter().for_each(|(name, value)| job.set(name, value));
    let step = folder.run(&job)?;
    // The compiler's words for this one are about the kit's own option `-main`.
    let outside = "it has statements outside any class. Move them into a `Main`";
    ensure!(!step.output.starts_with("error CS8804"), CompileError::Code(outside.into()));
    ensure!(step.succeeded, CompileError::Code(step.output));
    let program = Program::new(&["dotnet", "../driver.dll"]);
    Ok(Program { environment: &ENVIRONMENT, tidy_stderr, ..program })
}

/// Its compiler, the folder of its reference assemblies, and its major version. `list` has lines
/// such as `9.0.203 [/usr/lib/dotnet/sdk]`, the oldest first.
fn newest_sdk(list: &str) -> Option<(PathBuf, PathBuf, &str)> {
    let (version, sdks) = list.trim_end().lines().last()?.strip_suffix(']')?.split_once(" [")?;
    let major = version.split('.').next()?;
    let packs = entries(&Path::new(sdks).with_file_name("packs").join("Microsoft.NETCore.App.Ref"));
    let mut folders = packs.map(|pack| pack.join("ref").join(format!("net{major}.0")));
    let compiler = [sdks, version, "Roslyn", "bincore", "csc.dll"].iter().collect();
    Some((compiler, folders.find(|folder| folder.is_dir())?, major))
}

/// Without the frames of the driver, and of the reflection that it calls through.
fn tidy_stderr(stderr: &str, _folder: &BuildFolder<'_>, _source: &str) -> String {
    let ours = "QueenKit. InvokeStub_ DynamicClass. System.Reflection. System.Runtime System.Threading.Thread";
    let is_ours =
        |line: &&str| ours.split(' ').any(|name| line.starts_with(&format!("   at {name}")));
    stderr.lines().filter(|line| !is_ours(line)).join("\n")
}
