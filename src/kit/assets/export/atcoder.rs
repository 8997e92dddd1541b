// Answers each position until the end of input.
fn main() {
    use std::io::{BufWriter, Write};

    let mut out = BufWriter::new(std::io::stdout());
    while !proconio::is_stdin_empty() {
        proconio::input! { a: i32, b: i32, c: i32, d: i32, e: i32, f: i32 }
        let moves = Solution::min_moves_to_capture_the_queen(a, b, c, d, e, f);
        writeln!(out, "{moves}").unwrap();
    }
}
