//! The program that the tests judge, on every system. Its argument is a list of steps, such as
//! `hog 60; sleep 50; echo`. A copy that is named NAME takes them from `NAME.steps` beside it.

use std::fs::{self, File};
use std::hint::black_box;
use std::io::{self, BufWriter, Read, Write};
use std::path::Path;
use std::process::{self, Child, Command, Stdio};
use std::time::Duration;
use std::{env, thread};

use capture_the_queen::Solution;

mod lock;

#[derive(Default)]
struct Puppet {
    memory: Vec<Vec<u8>>,
    locks: Vec<File>,
    children: Vec<Child>,
    /// A position or a line's number, and what `solve` does there.
    faults: Vec<(String, String)>,
}

fn main() {
    let beside = fs::read_to_string(env::current_exe().unwrap().with_extension("steps"));
    let steps = beside.ok().filter(|_| env::var_os("PUPPET_CHILD").is_none());
    Puppet::default().run(&steps.unwrap_or_else(|| env::args().nth(1).unwrap()));
}

impl Puppet {
    fn run(&mut self, steps: &str) {
        for step in steps.split(';').map(str::trim) {
            let (verb, rest) = step.split_once(' ').unwrap_or((step, ""));
            self.step(verb, rest);
        }
    }

    fn step(&mut self, verb: &str, rest: &str) {
        let number = || rest.parse::<usize>().unwrap();
        match verb {
            "echo" => drop(io::copy(&mut io::stdin(), &mut io::stdout())),
            "echo-to-stderr" => drop(io::copy(&mut io::stdin(), &mut io::stderr())),
            "obey-stdin" => self.run(&io::read_to_string(io::stdin()).unwrap()),
            "print" => println!("{rest}"),
            "complain" => eprintln!("{rest}"),
            "flood" => {
                drop(io::copy(&mut io::repeat(b'x').take(number() as u64), &mut io::stdout()))
            }
            "count-on-stderr" => {
                let lines: String = (1..=number()).map(|line| format!("{line}\n")).collect();
                eprint!("{lines}");
            }
            // It makes the file once it is under way, and ends only when nobody reads any more.
            "complain-for-ever" => {
                let mut flood = io::repeat(b'x');
                io::copy(&mut (&mut flood).take(1 << 20), &mut io::stderr()).unwrap();
                fs::write(rest, "").unwrap();
                drop(io::copy(&mut flood, &mut io::stderr()));
            }
            "exit" => process::exit(number() as i32),
            "panic" => panic!("{rest}"),
            // SAFETY: none. It is meant to crash.
            "crash" => unsafe { black_box(8 as *mut u8).write_volatile(1) },
            "recurse" => println!("{}", depth(number())),
            "sleep" => thread::sleep(Duration::from_millis(number() as u64)),
            "hang" => thread::sleep(Duration::from_secs(600)),
            "hog" => self.memory.push(black_box(vec![1; number() << 20])),
            "stall-once" => self.run(&format!("once {rest} hang")),
            "once" => {
                let (file, step) = rest.split_once(' ').unwrap();
                if File::create_new(file).is_ok() {
                    self.run(step);
                }
            }
            "log" => {
                let mut log = File::options().create(true).append(true).open(rest).unwrap();
                log.write_all(b"ran\n").unwrap();
            }
            "stall-if-held" if lock::take(Path::new(rest)).is_none() => self.run("hang"),
            "stall-if-held" => {}
            #[cfg(unix)]
            // SAFETY: it takes no pointer.
            "become-nobody" => assert_eq!(unsafe { libc::setuid(65534) }, 0),
            "touch" => fs::write(rest, "").unwrap(),
            "await" => {
                while !Path::new(rest).exists() {
                    thread::sleep(Duration::from_millis(5));
                }
            }
            "hold" => self.locks.push(lock::take(Path::new(rest)).unwrap()),
            "child" | "daemon" => self.start(&rest.replace(',', ";"), verb == "daemon"),
            "wait" => self.children.drain(..).for_each(|mut child| drop(child.wait())),
            "on" => {
                self.faults.extend(rest.split_once(": ").map(|(at, it)| (at.into(), it.into())))
            }
            "solve" => self.solve(rest),
            #[cfg(windows)]
            "ctrl-c" => press_ctrl_c(number() as u32),
            "quote-output" => {
                eprint!("{}", fs::read_to_string(checkers_files()[1].as_str()).unwrap())
            }
            "check-sum" => check_sum(),
            _ => panic!("no such step: {verb}"),
        }
    }

    /// The child ignores polite signals. A daemon also leaves the process group and the session.
    fn start(&mut self, steps: &str, is_daemon: bool) {
        let mut command = Command::new(env::current_exe().unwrap());
        command.arg(steps).env("PUPPET_CHILD", "1").stdin(Stdio::null());
        #[cfg(unix)]
        // SAFETY: these calls are allowed between fork and exec.
        unsafe {
            std::os::unix::process::CommandExt::pre_exec(&mut command, move || {
                libc::signal(libc::SIGTERM, libc::SIG_IGN);
                libc::signal(libc::SIGINT, libc::SIG_IGN);
                if is_daemon {
                    libc::setsid();
                }
                Ok(())
            });
        }
        #[cfg(windows)]
        if is_daemon {
            const DETACHED_PROCESS: u32 = 8;
            std::os::windows::process::CommandExt::creation_flags(&mut command, DETACHED_PROCESS);
        }
        self.children.push(command.spawn().unwrap());
    }

    /// Answers each position, through a buffer that a crash loses.
    fn solve(&mut self, style: &str) {
        let input = io::read_to_string(io::stdin()).unwrap();
        let mut lines: Vec<&str> = input.lines().collect();
        if style == "counted" {
            assert_eq!(lines.remove(0), lines.len().to_string());
        }
        let mut out = BufWriter::new(io::stdout());
        for (index, line) in lines.into_iter().enumerate() {
            let n: Vec<i32> = line.split(' ').map(|word| word.parse().unwrap()).collect();
            let moves =
                Solution::min_moves_to_capture_the_queen(n[0], n[1], n[2], n[3], n[4], n[5]);
            let is_here = |at: &str| at == line || at == "all" || at.parse() == Ok(index + 1);
            let fault = self.faults.iter().find(|(at, _)| is_here(at)).map(|it| it.1.clone());
            match fault.as_deref() {
                None if style == "untidy" => write!(out, "{moves} \r\n").unwrap(),
                None => writeln!(out, "{moves}").unwrap(),
                Some("skip") => {}
                Some("twice") => writeln!(out, "{moves}\n{moves}").unwrap(),
                Some(say) if say.starts_with("say ") => writeln!(out, "{}", &say[4..]).unwrap(),
                Some(steps) => self.run(&steps.replace(',', ";")),
            }
        }
        out.flush().unwrap();
    }
}

/// At the console of this process.
#[cfg(windows)]
fn press_ctrl_c(process: u32) {
    use windows_sys::Win32::System::Console as console;

    // SAFETY: none of these takes a pointer.
    unsafe {
        console::FreeConsole();
        assert_ne!(console::AttachConsole(process), 0);
        console::SetConsoleCtrlHandler(None, 1);
        assert_ne!(console::GenerateConsoleCtrlEvent(console::CTRL_C_EVENT, 0), 0);
    }
}

/// Each call takes more than 100 bytes of stack.
fn depth(calls: usize) -> usize {
    let frame = black_box([1u8; 100]);
    if calls == 0 { 0 } else { depth(calls - 1) + usize::from(black_box(&frame)[99]) }
}

/// The last three arguments.
fn checkers_files() -> [String; 3] {
    [2, 1, 0].map(|from_end| env::args().nth_back(from_end).unwrap())
}

/// A checker: the output must be as many numbers as the answer says, which add up to the input.
fn check_sum() {
    let [input, output, answer] = checkers_files().map(|file| {
        let text = fs::read_to_string(file).unwrap();
        text.split_whitespace().map(|word| word.parse().unwrap()).collect::<Vec<usize>>()
    });
    let sum: usize = output.iter().sum();
    eprintln!("the sum is {sum}");
    process::exit(if output.len() != answer[0] { 2 } else { (sum != input[0]).into() });
}
