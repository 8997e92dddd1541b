//! The baseline for `queen-kit test`: two threads that spawn a program and compare bytes.
//! Usage: bare_loop FOLDER PROGRAM

use std::fs::{self, File};
use std::sync::atomic::{AtomicUsize, Ordering::Relaxed};
use std::{env, process::Command, thread};

fn main() {
    let arguments: Vec<String> = env::args().collect();
    let files = fs::read_dir(&arguments[1]).unwrap().map(|entry| entry.unwrap().path());
    let inputs: Vec<_> = files.filter(|path| path.extension().unwrap() == "in").collect();
    let next = AtomicUsize::new(0);
    let work = || {
        while let Some(input) = inputs.get(next.fetch_add(1, Relaxed)) {
            let output = Command::new(&arguments[2]).stdin(File::open(input).unwrap()).output();
            assert_eq!(output.unwrap().stdout, fs::read(input.with_extension("out")).unwrap());
        }
    };
    thread::scope(|scope| {
        scope.spawn(work);
        scope.spawn(work);
    });
    println!("{} passed", inputs.len());
}
