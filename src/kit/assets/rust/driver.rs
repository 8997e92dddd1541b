// This goes at the end of the user's file. A `Solution` of their own hides the one from this glob.
use queen_kit_driver::supplied::*;

fn main() {
    queen_kit_driver::run();
}

mod queen_kit_driver {
    use std::fs::{self, File};
    use std::io::{self, Write};

    pub mod supplied {
        pub struct Solution;
    }

    pub struct User;

    /// Windows gives the main thread 1 MiB of stack, whatever the kit asks for.
    pub fn run() {
        let thread = std::thread::Builder::new().name("main".into()).stack_size(256 << 20);
        if thread.spawn(answer_all).unwrap().join().is_err() {
            std::process::exit(101);
        }
    }

    fn answer_all() {
        let positions = fs::read("../positions").unwrap();
        let mut answers = File::create("../answers").unwrap();
        answers.write_all(b"\n").unwrap();

        for position in positions.chunks(6) {
            let [a, b, c, d, e, f] = std::array::from_fn(|index| position[index].into());
            let answer = User::METHOD(a, b, c, d, e, f);
            answers.write_all(std::format!("{answer}\n").as_bytes()).unwrap();
        }

        let _ = io::stdout().flush();
    }
}
