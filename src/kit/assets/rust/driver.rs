// This goes at the end of the user's file. A `Solution` of their own hides the one from this glob.
use queen_driver::supplied::*;

fn main() {
    queen_driver::run();
}

mod queen_driver {
    use std::fs::{self, File};
    use std::io::{self, BufWriter, Write};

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
        let mut answers = BufWriter::new(File::create("../answers").unwrap());
        for record in positions.chunks(7) {
            let [a, b, c, d, e, f] = std::array::from_fn(|index| record[index].into());
            std::writeln!(answers, "{}", User::METHOD(a, b, c, d, e, f)).unwrap();
            if record[6] == 1 {
                let _ = io::stdout().flush();
                answers.flush().unwrap();
            }
        }
    }
}
