//! A lock on a file, which lasts as long as the process that took it.

use std::fs::File;
use std::path::Path;

/// None if a living process has it.
pub fn take(path: &Path) -> Option<File> {
    let mut options = File::options();
    options.create(true).append(true);
    #[cfg(windows)]
    return std::os::windows::fs::OpenOptionsExt::share_mode(&mut options, 0).open(path).ok();
    #[cfg(unix)]
    {
        let file = options.open(path).unwrap();
        let descriptor = std::os::fd::AsRawFd::as_raw_fd(&file);
        // SAFETY: the descriptor is open.
        (unsafe { libc::flock(descriptor, libc::LOCK_EX | libc::LOCK_NB) } == 0).then_some(file)
    }
}
