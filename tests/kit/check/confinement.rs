//! `queen-kit check` keeps a solution from the user's files, variables, network and processes.

use std::net::{TcpListener, UdpSocket};

use serde_json::json;

use crate::common::*;

fn can_confine(abi: i64) -> bool {
    cfg!(target_os = "linux") && or_skip(landlock_abi() >= abi, &format!("Landlock of ABI {abi}"))
}

/// A statement that writes to the file `PATH`, in each language.
#[test]
fn in_each_language_a_solution_writes_only_in_its_scratch_folder() {
    let c = r#"FILE *file = fopen(PATH, "w"); if (!file) { perror("fopen"); exit(1); } fputs("lost", file); fclose(file);"#;
    let js = "require('fs').writeFileSync(PATH, 'lost');";
    for (tool, extension, statement) in [
        ("rustc", "rs", r#"std::fs::write(PATH, "lost").unwrap();"#),
        (PYTHON, "py", "print('lost', file=open(PATH, 'w'))"),
        ("gcc", "c", c),
        ("g++", "cpp", c),
        (
            "javac",
            "java",
            "try { new FileWriter(PATH).close(); } catch (IOException x) { throw new Error(x); }",
        ),
        ("node", "js", js),
        ("tsc", "ts", js),
        ("go", "go", "if err := os.WriteFile(PATH, nil, 0o600); err != nil { panic(err) }"),
        ("dotnet", "cs", r#"File.WriteAllText(PATH, "lost");"#),
        ("kotlinc", "kt", r#"java.io.File(PATH).writeText("lost")"#),
    ] {
        if can_confine(1) && has(tool) {
            let (folder, name) = (Folder::new(), format!("class/a.{extension}"));
            let [own, other] = [json!("own.txt"), json!(folder.path("class/other.txt"))]
                .map(|path| statement.replace("PATH", &path.to_string()));
            let both = match extension {
                "py" | "kt" => format!(r#"{own}; print("went on"); {other}"#),
                "go" => format!(r#"{own}; fmt.Print("went on"); {other}"#),
                "rs" => format!(r#"{own} println!("went on"); {other}"#),
                "c" | "cpp" => format!(r#"{{ {own} }} puts("went on"); {other}"#),
                "java" => format!(r#"{own} System.out.print("went on"); {other}"#),
                "cs" => format!(r#"{own} Console.Write("went on"); {other}"#),
                _ => format!(r#"{own} console.log("went on"); {other}"#),
            };
            folder.write("class/other.txt", "mine").write(&name, solution_that(extension, &both));
            let ran = folder.kit(&["check", &name, ONE[0], ONE[1]]).exits(1);
            assert!(ran.stdout.starts_with("RE ") && ran.stdout.contains("went on"), "{ran:?}");
            ran.prints("write only in its own scratch folder");
            assert_eq!(folder.read("class/other.txt"), "mine");
        }
    }
}

#[test]
fn no_file_is_removed_renamed_or_emptied_not_even_by_a_child() {
    if !(can_confine(3) && has(PYTHON)) {
        return;
    }
    let folder = Folder::new();
    let attempts = format!(
        "import shutil, subprocess, tempfile\nother = {}\n\
         for attempt in (lambda: os.remove(other), lambda: os.rename(other, 'own'), lambda: os.truncate(other, 0),\n\
         lambda: shutil.rmtree(os.path.dirname(other)), lambda: os.mkdir(other + '.d'), lambda: os.link(other, 'own'),\n\
         lambda: subprocess.run(['rm', other])):\n    try: attempt()\n    except OSError: pass\n\
         os.rename(tempfile.mkstemp(dir=tempfile.mkdtemp())[1], 'moved')\n",
        json!(folder.path("class/other.txt"))
    );
    folder
        .write("class/other.txt", "mine")
        .write("class/a.py", attempts + &solution_that("py", "pass"));
    folder.kit(&["check", "class", ONE[0], ONE[1]]).exits(0);
    assert_eq!(
        (folder.read("class/other.txt"), files_in(folder.path("class")).len()),
        ("mine".into(), 2)
    );
    folder.kit(&["check", "class", ONE[0], ONE[1], "--unconfined"]);
    assert!(!folder.path("class/other.txt").exists());
}

#[test]
fn a_solution_reaches_no_listener_and_signals_no_other_process() {
    let listener = TcpListener::bind("127.0.0.1:0").unwrap();
    let port = listener.local_addr().unwrap().port();
    for (abi, statement) in [
        (4, format!("socket.socket().connect(('127.0.0.1', {port}))")),
        (6, format!("os.kill({}, 0)", std::process::id())),
    ] {
        if can_confine(abi) && has(PYTHON) {
            let source = format!("import socket\n{}", solution_that("py", &statement));
            check("py", &source, &ONE).exits(1).prints("PermissionError").prints("--unconfined");
            check("py", &source, &[ONE[0], ONE[1], "--unconfined"]).exits(0);
        }
    }
}

/// Most kernels are still too old to forbid it. There the manual says that it gets through.
#[test]
fn udp_is_refused_exactly_where_the_kernel_can_do_that() {
    if !(can_confine(1) && has(PYTHON)) {
        return;
    }
    let listener = UdpSocket::bind("127.0.0.1:0").unwrap();
    listener.set_nonblocking(true).unwrap();
    let port = listener.local_addr().unwrap().port();
    let send = format!("socket.socket(type=socket.SOCK_DGRAM).sendto(b'1', ('127.0.0.1', {port}))");
    let source = format!("import socket\n{}", solution_that("py", &send));

    let confined = check("py", &source, &ONE);
    if landlock_abi() >= 10 {
        confined.exits(1).prints("PermissionError").prints("--unconfined");
        assert!(listener.recv(&mut [0]).is_err());
    } else {
        confined.exits(0);
        wait_until(|| listener.recv(&mut [0]).is_ok());
    }

    check("py", &source, &[ONE[0], ONE[1], "--unconfined"]).exits(0);
    wait_until(|| listener.recv(&mut [0]).is_ok());
}

#[test]
fn a_solutions_own_path_is_in_its_scratch_folder() {
    let beside = "open(os.path.join(os.path.dirname(__file__), 'output.txt'), 'w').close()";
    for (tool, name, source) in [
        ("node", "class/a.js", fixture("writes-beside.js")),
        (PYTHON, "class/a.py", solution_that("py", beside)),
    ] {
        if has(tool) {
            let folder = Folder::new();
            folder.write("class/output.txt", "mine").write(name, source);
            for option in ["--unconfined", "-j1"] {
                folder.kit(&["check", name, option, ONE[0], ONE[1]]).exits(0);
                assert_eq!(folder.read("class/output.txt"), "mine");
            }
        }
    }
}

#[test]
fn a_solution_gets_only_the_variables_that_its_runtime_needs() {
    if has(PYTHON) {
        let folder = Folder::new();
        folder.write("a.py", solution_that("py", "print(*os.environ.values(), sep='\\n')"));
        let mut command = folder.command(KIT);
        command.env("GRADING_TOKEN", "a secret").env("JAVA_HOME", "the JDK");
        run(command.args(["check", "a.py", "--unconfined"]).args(ONE))
            .exits(0)
            .prints("the JDK")
            .omits("secret");
    }
}

#[test]
fn a_crash_that_no_refusal_caused_gets_no_advice_to_lift_the_confinement() {
    if has("gcc") {
        let source = solution_that("c", "return 1 / (a - b); // fopen(");
        check("c", &source, &ONE).exits(1).prints("division by zero").omits("--unconfined");
    }
}

#[test]
#[cfg_attr(windows, ignore = "Wine lacks a function that Java's createTempFile loads")]
fn javas_temporary_folder_is_its_scratch_folder() {
    if has("javac") {
        let statement = r#"try { java.io.File.createTempFile("mine", null); } catch (IOException x) { return 7; }"#;
        check("java", &solution_that("java", statement), &ONE).exits(0);
    }
}

#[test]
#[cfg(unix)]
fn a_runtime_that_fails_only_when_confined_is_named_as_such() {
    if can_confine(1) && has("javac") {
        let folder = Folder::new();
        folder.wrap("java", r#"echo started >"${0%/*}/log" && exec java "$@""#);
        folder.write("a.java", solution_that("java", ""));

        let ran = folder.kit_with_bin(&["check", "a.java", ONE[0], ONE[1]]);
        let ran = ran.refuses("only when it is confined").notes("--unconfined");
        assert!(!ran.stderr.contains("install"), "{ran:?}");
        folder.kit_with_bin(&["check", "a.java", ONE[0], ONE[1], "--unconfined"]).exits(0);
    }
}

/// On Linux, a filter makes Landlock's system call fail as it does on an old kernel.
#[test]
fn where_it_cannot_confine_a_class_needs_the_flag_and_a_lone_file_does_not() {
    if !has(PYTHON) {
        return;
    }
    let folder = Folder::new();
    folder.write("class/a.py", solution_that("py", "pass"));
    let kit = |arguments: &[&str]| {
        let mut command = folder.process(KIT);
        command.arg("check").args(arguments).args(ONE);
        #[cfg(target_os = "linux")]
        unsafe {
            std::os::unix::process::CommandExt::pre_exec(&mut command, hide_landlock)
        };
        run(&mut assert_cmd::Command::from_std(command))
    };
    for paths in [&["class"][..], &["class/a.py", "class/a.py"]] {
        assert_eq!(kit(paths).refuses("cannot confine").notes("--unconfined").stdout, "");
        kit(&[paths, &["--unconfined"]].concat()).exits(0);
    }
    kit(&["class/a.py"]).exits(0);
    kit(&["class/a.py", "--csv"]).exits(0);
}

#[cfg(target_os = "linux")]
fn hide_landlock() -> std::io::Result<()> {
    use libc::*;

    let step = |code: u32, k, jf| sock_filter { code: code as u16, jt: 0, jf, k };
    let mut filter = [
        step(BPF_LD | BPF_W | BPF_ABS, 0, 0),
        step(BPF_JMP | BPF_JEQ | BPF_K, SYS_landlock_create_ruleset as u32, 1),
        step(BPF_RET | BPF_K, SECCOMP_RET_ERRNO | ENOSYS as u32, 0),
        step(BPF_RET | BPF_K, SECCOMP_RET_ALLOW, 0),
    ];
    let program = sock_fprog { len: filter.len() as u16, filter: filter.as_mut_ptr() };
    let failed = unsafe {
        prctl(PR_SET_NO_NEW_PRIVS, 1_usize, 0_usize, 0_usize, 0_usize) != 0
            || prctl(PR_SET_SECCOMP, SECCOMP_MODE_FILTER as usize, &program) != 0
    };
    if failed { Err(std::io::Error::last_os_error()) } else { Ok(()) }
}
