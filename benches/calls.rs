// The baseline for `check` in Rust. It goes after the solution.
fn main() {
    let mut sum = 0;
    for n in 0..1 << 18 {
        let (r, b, q) = (n >> 12, n / 64 % 64, n % 64);
        if r != b && r != q && b != q {
            let [a, b, c, d, e, f] = [r / 8, r % 8, b / 8, b % 8, q / 8, q % 8].map(|n| n + 1);
            sum += Solution::min_moves_to_capture_the_queen(a, b, c, d, e, f);
        }
    }
    println!("{sum}");
}
