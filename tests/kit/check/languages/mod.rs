//! How each language is built and called.

mod basics;
mod c;
mod csharp;
mod drivers;
mod javascript;
mod jvm;
#[cfg(target_os = "linux")]
mod precompiled;
mod python;
mod python2;
#[cfg(unix)]
mod runtimes;
mod rust;
#[cfg(unix)]
mod stand_ins;
#[cfg(unix)]
mod two_builds;
