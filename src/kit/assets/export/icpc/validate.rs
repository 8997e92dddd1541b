// Exits with 42 if stdin is 1 to 249,984 legal positions, each exactly "a b c d e f\n", else 43.
use std::io::Read;

fn is_position(line: &[u8]) -> bool {
    line.len() == 12
        && line.iter().step_by(2).all(|digit| (b'1'..=b'8').contains(digit))
        && line.iter().skip(1).step_by(2).eq(b"     \n")
        && line[0..3] != line[4..7]
        && line[0..3] != line[8..11]
        && line[4..7] != line[8..11]
}

fn main() {
    let mut input = Vec::new();
    let is_valid = std::io::stdin().read_to_end(&mut input).is_ok()
        && (1..=249_984).contains(&(input.len() / 12))
        && input.chunks(12).all(is_position);
    std::process::exit(if is_valid { 42 } else { 43 });
}
