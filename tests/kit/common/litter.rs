//! A program that leaves processes behind, and whether they are still alive.

use std::sync::LazyLock;

use super::Folder;

/// Whether the kit promises to end a process that has left its group.
pub static ENDS_DAEMONS: LazyLock<bool> = LazyLock::new(|| {
    let has_child_lists = std::path::Path::new("/proc/thread-self/children").exists();
    cfg!(windows) || has_child_lists && std::env::var_os("QUEEN_TEST_BARE_PROC").is_none()
});

/// Steps that leave a child running, and a daemon if the kit can end one.
pub static LITTER: LazyLock<String> = LazyLock::new(|| {
    let second = if *ENDS_DAEMONS { "daemon" } else { "child" };
    format!(
        "hold 0; child hold 1, touch 1.ready, hang; {second} hold 2, touch 2.ready, hang; \
         await 1.ready; await 2.ready"
    )
});

pub fn litter(folder: &Folder) -> [bool; 3] {
    ["0", "1", "2"].map(|name| folder.is_held(name))
}

#[track_caller]
pub fn assert_no_litter(folder: &Folder) {
    assert_eq!(litter(folder), [false; 3]);
}
