// Answers each position, a b c d e f, until the end of input.
fn main() {
    use std::io::{BufWriter, Read, Write};

    let mut text = String::new();
    std::io::stdin().read_to_string(&mut text).unwrap();
    let numbers: Vec<i32> = text.split_whitespace().map(|word| word.parse().unwrap()).collect();

    let mut out = BufWriter::new(std::io::stdout());
    for p in numbers.chunks(6) {
        let moves = Solution::min_moves_to_capture_the_queen(p[0], p[1], p[2], p[3], p[4], p[5]);
        writeln!(out, "{}", moves).unwrap();
    }
}
