//! What a file in a student's project is, by its text, and which names each ecosystem uses for
//! tests and libraries.

use std::path::Path;

use crate::files::{entries, has_extension, has_word, is_hidden, is_in_word, read_text};
use crate::languages::code::only_code;
use crate::languages::{self, Language};

/// The folders that package managers and build tools fill, in lower case.
const GENERATED_FOLDERS: &[&str] = &[
    "__pycache__",
    "bower_components",
    "build",
    "cmakefiles",
    "coverage",
    "dist",
    "htmlcov",
    "node_modules",
    "obj",
    "out",
    "site-packages",
    "target",
    "vendor",
    "venv",
];
/// One of these marks an environment of conda or a build folder, whatever its name.
const GENERATED_MARKS: &[&str] = &["conda-meta", "CACHEDIR.TAG"];
/// It marks a virtual environment, which people also make right in their project's folder.
const ENVIRONMENT_MARK: &str = "pyvenv.cfg";
/// What lies beside that file and is the environment's own, in lower case.
#[rustfmt::skip]
const ENVIRONMENT_PARTS: &[&str] = &[
    "bin", "cachedir.tag", "etc", "include", "lib", "lib64", "man", "pyvenv.cfg", "scripts", "share",
];

const TEST_FOLDERS: &[&str] = &["test", "tests", "__tests__", "spec", "specs", "benches"];
/// How the name of a test starts, and how it ends before its extension.
const TEST_STARTS: &[&str] = &["test_", "test-", "Test_", "UnitTest", "conftest"];
const TEST_ENDS: &[&str] = &[
    "_test",
    "_tests",
    "-test",
    ".test",
    "Test",
    "Tests",
    "_spec",
    "-spec",
    ".spec",
    "Spec",
    "_unittest",
];

/// In the supported languages, a name after one of these is being defined.
const DEFINING_WORDS: &[&str] = &["def", "fn", "func", "fun", "function"];
/// A name after one of these is being used. After any other word, such as a type, it may not be.
const USING_WORDS: &[&str] =
    &["return", "assert", "await", "yield", "print", "if", "else", "in", "not", "and", "or"];
/// After the parameters, one of these leads to a body, unless a `;` comes first.
const BEFORE_BODY: &[&str] = &["{", ":", "->", "=>", "const", "noexcept"];
/// How far to look on each side of a name. Looking further at each would take quadratic time.
const CONTEXT_CHARACTERS: usize = 1000;

#[derive(Clone, Copy, PartialEq)]
pub enum Role {
    /// It defines the method, or may do so.
    Attempt,
    /// It has the method's name and is named as a test, and its student has other source files.
    Test,
    OnlyCallsOrDeclares,
    /// It has the method's name only in comments and strings.
    OnlyMentions,
    Lacks {
        method: &'static str,
    },
    /// It is in a language that the kit cannot build, or it is a text file with the method's name.
    UnknownExtension,
    /// An archive or a notebook, with what to do about it.
    Packed(&'static str),
    /// It cannot have been meant as an attempt, as `README.md` cannot.
    NoSource,
}

impl Role {
    /// This never gives `Test`, which depends on the student's other files.
    pub fn of(file: &Path) -> Self {
        let Some(language) = languages::of(file) else { return Self::without_language(file) };

        // A file that cannot be read gets a row, which says why.
        let Some(text) = text_of(file) else { return Self::Attempt };
        if !has_word(&text, language.method) {
            return Self::Lacks { method: language.method };
        }

        let code = only_code(&text, language);
        let has_only_types = stem_of(file).ends_with(".d");
        if !has_word(&code, language.method) {
            Self::OnlyMentions
        } else if !has_only_types && may_define_method(&code, language) {
            Self::Attempt
        } else {
            Self::OnlyCallsOrDeclares
        }
    }

    fn without_language(file: &Path) -> Self {
        if let Some(advice) = languages::how_to_unpack(file) {
            return Self::Packed(advice);
        }

        let is_plain_text = file.extension().is_none() || has_extension(file, &["txt"]);
        let has_method =
            is_plain_text && text_of(file).is_some_and(|it| languages::has_method(&it));
        if has_method || languages::is_source(file) {
            Self::UnknownExtension
        } else {
            Self::NoSource
        }
    }

    /// Whether it is source code that an attempt may have needed.
    pub fn may_be_helper(self) -> bool {
        matches!(self, Self::OnlyCallsOrDeclares | Self::OnlyMentions | Self::Lacks { .. })
    }

    /// Words to follow the file's name.
    pub fn reason_to_skip(self) -> Option<String> {
        match self {
            Self::Attempt => None,
            Self::Test => Some("is named as a test".into()),
            Self::OnlyCallsOrDeclares => Some("only calls or declares the method".into()),
            Self::OnlyMentions => Some("names the method only in a comment or a string".into()),
            Self::Lacks { method } => Some(format!("has no {method}")),
            Self::UnknownExtension | Self::NoSource => Some("has an unknown extension".into()),
            Self::Packed(advice) => Some(advice.into()),
        }
    }
}

fn text_of(file: &Path) -> Option<String> {
    // Opening a named pipe could wait for ever.
    if file.is_file() { read_text(file).ok() } else { None }
}

/// Whether it is a folder of libraries or build output.
pub fn is_generated_folder(path: &Path) -> bool {
    if !path.is_dir() {
        return false;
    }

    let name = lower_case_name(path);
    let has_generated_name = GENERATED_FOLDERS.contains(&name.as_str())
        || name.starts_with("cmake-build-")
        || name.ends_with(".egg-info");
    if has_generated_name || is_part_of_environment(path) {
        return true;
    }

    if path.join(ENVIRONMENT_MARK).exists() {
        return entries(path).all(|entry| is_hidden(&entry) || is_part_of_environment(&entry));
    }
    GENERATED_MARKS.iter().any(|mark| path.join(mark).exists())
}

fn is_part_of_environment(path: &Path) -> bool {
    ENVIRONMENT_PARTS.contains(&lower_case_name(path).as_str())
        && path.with_file_name(ENVIRONMENT_MARK).exists()
}

pub fn is_test_folder(folder: &Path) -> bool {
    let name = lower_case_name(folder);
    // .NET names such a folder `Queen.Tests`.
    let last_word = name.rsplit('.').next().unwrap_or_default();
    TEST_FOLDERS.contains(&last_word)
}

/// `name` is the file's path inside the project.
pub fn is_test(name: &Path) -> bool {
    let stem = stem_of(name);
    let is_test_class =
        stem.strip_prefix("Test").is_some_and(|rest| rest.starts_with(char::is_uppercase));

    is_test_class
        || TEST_STARTS.iter().any(|start| stem.starts_with(start))
        || TEST_ENDS.iter().any(|end| stem.ends_with(end))
        || name.ancestors().skip(1).any(is_test_folder)
}

fn stem_of(file: &Path) -> String {
    file.file_stem().unwrap_or_default().to_string_lossy().into()
}

fn lower_case_name(path: &Path) -> String {
    path.file_name().unwrap_or_default().to_string_lossy().to_lowercase()
}

/// It holds for code that does not compile too.
fn may_define_method(code: &str, language: &Language) -> bool {
    code.match_indices(language.method).any(|(start, name)| {
        let before = last_characters(&code[..start]);
        let after = first_characters(&code[start + name.len()..]);
        let is_whole_word = !before.ends_with(is_in_word) && !after.starts_with(is_in_word);
        is_whole_word && may_be_definition(before, after)
    })
}

/// For the code on each side of the method's name. Only a clear use or declaration is none.
fn may_be_definition(before: &str, after: &str) -> bool {
    let start_of_line = before.rsplit('\n').next().unwrap_or_default().trim();
    let word_before = start_of_line.rsplit(|c| !is_in_word(c)).next().unwrap_or_default();
    let end_of_line = after.lines().next().unwrap_or_default().trim();

    let is_assigned = end_of_line.starts_with([':', '=']) && !has_word(end_of_line, "require");
    let is_exported_as = word_before == "as";
    if is_assigned || is_exported_as {
        return true;
    }

    // JUnit and others name a test after the method that it tests.
    if after.starts_with("()") && before.to_lowercase().contains("test") {
        return false;
    }

    // Python has no declarations.
    let after_parameters = after.split_once(')').map_or("", |(_, rest)| rest);
    if word_before != "def" && ends_declaration(after_parameters) {
        return false;
    }

    let has_parameters = after.trim_start().starts_with(['(', '<']);
    let after_semicolon = after_parameters.trim_start().trim_start_matches(';').trim_start();
    let has_body = BEFORE_BODY.iter().any(|mark| after_parameters.trim_start().starts_with(mark))
        || after_semicolon.starts_with('{');
    if has_parameters && has_body && !before.ends_with('.') {
        return true;
    }

    let may_follow_type =
        has_parameters && !word_before.is_empty() && !USING_WORDS.contains(&word_before);
    may_follow_type || DEFINING_WORDS.contains(&word_before)
}

/// Such as `;`, `const;`, `const = 0;` or `-> i32;` on the same line, with no body after it.
fn ends_declaration(after_parameters: &str) -> bool {
    let Some((end, rest)) = after_parameters.split_once(';') else { return false };
    let end = end.replace(' ', "").replace("=0", "");

    let has_no_code = !end.contains(['{', '=', '\n']) && !end.contains("return");
    has_no_code && !rest.trim_start().starts_with('{')
}

fn first_characters(text: &str) -> &str {
    text.char_indices().nth(CONTEXT_CHARACTERS).map_or(text, |(end, _)| &text[..end])
}

fn last_characters(text: &str) -> &str {
    text.char_indices().nth_back(CONTEXT_CHARACTERS).map_or(text, |(start, _)| &text[start..])
}

#[cfg(test)]
mod tests {
    use super::*;

    fn may_define(file: &str, text: &str) -> bool {
        let language = languages::of(file.as_ref()).unwrap();
        may_define_method(&only_code(&text.replace("NAME", language.method), language), language)
    }

    #[test]
    fn a_definition_counts_however_it_is_written_or_broken() {
        for (file, text) in [
            ("a.cpp", "auto NAME(int a, int b) -> int { return 1; }"),
            ("a.cpp", "int Solution::NAME(int a, int b) const { return 1; }"),
            ("a.cpp", "struct S { int NAME(int a); };\nint S::NAME(int a)\n{ return 1; }"),
            ("a.c", "int\nNAME(int a, int b)\n{ return 1; }"),
            ("a.c", "long NAME(int a /* (row) */, int b) { return 1; }"),
            ("a.java", "public int NAME(int a, int b); { return 1; }\nint x = NAME(1, 2);"),
            ("a.java", "public int NAME(int a, int b)\n    a = 1;\n}"),
            ("a.java", "public int NAME(int a, int b) throws Exception { return 1; }"),
            ("a.cs", "public int NAME(int a, int b) => 1;"),
            ("a.kt", "fun NAME(a: Int, b: Int) = 1"),
            ("a.go", "func NAME(a, b int) int { return 1 }"),
            ("a.rs", "pub fn NAME<T>(a: T) -> i32 { 1 }"),
            ("a.rs", "impl<'a> S { fn NAME(a: &'a i32) -> i32 { 1 } }"),
            ("a.py", "def NAME(self, a, b): pass;"),
            ("a.py", "def NAME(self, a, b)\n    pass"),
            ("a.py", "Def NAME(self, a, b\n    pass"),
            ("a.py", "NAME = lambda self, a, b: 1"),
            ("a.js", "class A { NAME(a, b) { return 1; } }"),
            ("a.js", "exports.NAME = (a, b) => 1;"),
            ("a.js", "const solve = () => 1;\nexport { solve as NAME };"),
            ("a.ts", "const NAME: Solver = (a, b) => 1;"),
        ] {
            assert!(may_define(file, text), "{text}");
        }
    }

    #[test]
    fn a_call_or_a_declaration_does_not() {
        for (file, text) in [
            ("a.h", "int NAME(int a, int b);"),
            ("a.h", "/** @return 1 or 2 */\nint NAME(int a, int b);"),
            ("a.h", "struct S { int NAME(int a) const; };\ninline int one() { return 1; }"),
            ("a.h", "struct S { virtual int NAME(int a) const noexcept = 0; };"),
            ("a.rs", "trait Solver { fn NAME(a: i32) -> i32; }"),
            ("a.ts", "interface Solver { NAME(a: number): number; }"),
            ("a.java", "/*\nint NAME(int a) { return 1; }\n*/ print(\"NAME = \" + s.NAME(1));"),
            ("a.py", "\"\"\"\nNAME: a demo\n\"\"\"\nprint('NAME:', Solution().NAME(1, 2))"),
            ("a.js", "console.log(`NAME: ${1}`, 'NAME = ', NAME(1, 2));"),
            ("a.c", "int NAME(int a, int b);\nint main() { return NAME(1, 2); }"),
            ("a.cpp", "int main() { cout << Solution().NAME(1, 2); return 0; }"),
            ("a.java", "interface Solver { int NAME(int a, int b); }"),
            ("a.java", "@Test void NAME() { assertEquals(2, new Solution().NAME(1, 2)); }"),
            ("a.rs", "#[test]\nfn NAME() {}"),
            ("a.rs", "fn main() { println!(\"{}\", Solution::NAME(1, 2)); }"),
            ("a.py", "def check_NAME():\n    if Solution().NAME(1, 2):\n        return"),
            ("a.py", "# This calls NAME(1, 2).\nfrom mine import NAME\nassert NAME(1, 2) == 2"),
            ("a.js", "const { NAME } = require('./mine');\nconsole.log(NAME(1, 2));"),
            ("a.js", "const NAME = require('./mine');\nNAME(1, 2);\nconst b = 1;"),
        ] {
            assert!(!may_define(file, text), "{text}");
        }
    }

    #[test]
    fn tests_are_known_by_their_usual_names() {
        for name in [
            "test_mine.py",
            "mine_test.go",
            "SolutionTest.java",
            "TestSolution.kt",
            "mine.test.ts",
            "mine.spec.js",
            "tests/all.rs",
            "src/test/java/Checks.java",
            "Queen.Tests/UnitTest1.cs",
        ] {
            assert!(is_test(name.as_ref()), "{name}");
        }
        for name in ["latest.py", "Contest.java", "contest/a.cpp", "Testa/a.py", "test.py"] {
            assert!(!is_test(name.as_ref()), "{name}");
        }
    }
}
