//! The testcases are right, and `add` makes more.

use crate::common::*;

/// `solution.rs` holds `queen` to the search on every position.
#[test]
fn every_answer_is_right() {
    let testcases = format!("{ROOT}/testcases");
    Folder::new().kit(&["test", "--time-limit=60", &testcases]).exits(0).prints("example-2");
}

#[test]
fn add_writes_a_case_and_never_overwrites() {
    let folder = Folder::new();
    folder.kit(&["add", "v1.2", "1", "1", "1", "4", "1", "8"]).exits(0);
    folder.kit(&["add", "v1.2", "5 3 3 4 5 2"]).refuses("already exists");
    assert_eq!(folder.read("testcases/v1.2.in"), "1 1 1 4 1 8\n");
    assert_eq!(folder.read("testcases/v1.2.out"), "2\n");
    folder.kit(&["test"]).exits(0);

    folder.write("testcases/half.out", "mine");
    folder.kit(&["add", "half", "5 3 3 4 5 2"]).refuses("half.out already exists");
    folder.kit(&["add", "../up", "5 3 3 4 5 2"]).refuses("cannot name a testcase");
    folder.kit(&["add", "off", "5", "3", "3", "4", "5", "-2"]).refuses("off the board");
    assert_eq!(files_in(folder.path("testcases")).len(), 3);
    assert_eq!(folder.read("testcases/half.out"), "mine");
}
