// The kit has blanked the user's own `struct Solution`, `main` and tests.
struct Solution;

include!("queen_user.rs");

fn main() {
    use std::io::Write;

    let mut answers = std::fs::OpenOptions::new().write(true).open("/dev/fd/3").unwrap();
    answers.write_all(b"ready\n").unwrap();
    for position in std::fs::read("positions").unwrap().chunks(6) {
        let [a, b, c, d, e, f] = std::array::from_fn(|index| position[index].into());
        let answer: i32 = Solution::min_moves_to_capture_the_queen(a, b, c, d, e, f);
        answers.write_all(format!("{answer}\n").as_bytes()).unwrap();
    }
}
