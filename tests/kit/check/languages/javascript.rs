//! JavaScript and TypeScript get what LeetCode supplies.

use crate::common::*;

#[test]
fn javascript_uses_leetcodes_packages_or_says_to_install_them() {
    if !has("node") {
        return;
    }
    let own = "class Queue {}\nfunction Deque() {}\nfor (_ of [1]);\n";
    check("js", &(solution_that("js", "new Queue(); new Deque();") + own), &ONE).exits(0);

    let folder = Folder::new();
    folder.write("queue.js", fixture("uses-queue.js"));
    folder.write(
        "all.js",
        solution_that("js", "_.range(a); new Deque(); new MinPriorityQueue().enqueue(a);"),
    );
    let resolves = |package: &str, command: &mut assert_cmd::Command| {
        run(command.args(["-e", &format!("require.resolve('{package}')")])).code == Some(0)
    };
    let packages = [
        "lodash",
        "@datastructures-js/queue",
        "@datastructures-js/deque",
        "@datastructures-js/priority-queue",
    ];
    let has_all = packages.iter().all(|package| resolves(package, &mut folder.command("node")));
    if or_skip(has_all, "lodash and datastructures-js") {
        folder.kit(&["check", "queue.js", "all.js"]).exits(0);
    }
    // The kit also looks where `npm install --global` puts a package.
    let global = "require('path').join(process.execPath, '../../lib/node_modules')";
    let global = run(folder.command("node").args(["-p", global])).stdout;
    let is_global = resolves(packages[1], folder.command("node").env("NODE_PATH", global.trim()));
    if or_skip(!is_global, "Node without datastructures-js") {
        run(folder.command(KIT).env_remove("NODE_PATH").args(["check", "queue.js"]))
            .refuses("npm install @datastructures-js/queue");
    }
}

#[test]
fn typescript_has_the_newer_library_and_loose_types_for_what_is_supplied() {
    if has("tsc") {
        assert_right("ts", &fixture("newer-library.ts"));
        assert_right("ts", &fixture("loose-types.ts"));
        let added = "interface Array<T> { two(): number }\nArray.prototype.two = () => 2;\n";
        assert_right("ts", &(added.to_owned() + &solution_that("ts", "return [].two();")));
        let resolves = ["-e", "require.resolve('@datastructures-js/queue')"];
        if or_skip(run(Folder::new().command("node").args(resolves)).code == Some(0), "its queue") {
            assert_right("ts", &fixture("walks-a-queue.ts"));
        }
    }
}

#[test]
fn javascript_may_have_rest_and_default_parameters() {
    if has("node") {
        assert_right("js", &fixture("rest-arguments.js"));
        assert_right(
            "js",
            &solution_that("js", "").replace("(a, b, c, d, e, f) {", "(a, b = 0, c, d, e, f) {"),
        );
    }
}

#[test]
fn a_method_that_only_a_newer_node_has_is_no_verdict() {
    if has("node") {
        let older = solution_that("js", "delete Object.groupBy; Object.groupBy([a], String);");
        check("js", &older, &ONE).refuses("groupBy, which Node.js");
        check("js", &solution_that("js", "new Set().toSorted();"), &ONE).exits(1).prints("RE");
    }
}

#[test]
fn javascripts_export_goes_only_where_it_is_the_keyword() {
    if has("node") {
        check_fixture("template.js", &[]).exits(0).omits("paste");
        let renamed = solution_that("js", "").replace("var minMovesToCaptureTheQueen", "let solve");
        for export in [
            "export { solve as minMovesToCaptureTheQueen }",
            "const one = { export: 1 }; // export {\nexport {\n  one,\n  solve as minMovesToCaptureTheQueen,\n};",
            "  export const minMovesToCaptureTheQueen = solve; if (`\nexport x`.length != 9) throw 1;",
        ] {
            check("js", &format!("{renamed}{export}"), &ONE).exits(0);
        }
    }
}

#[test]
fn typescript_takes_what_es2024_allows() {
    if has("tsc") {
        let source = solution_that("ts", "if (a > 8) new RegExp(/[a--b]/v);");
        check("ts", &source, &ONE).exits(0);
        #[cfg(unix)]
        {
            let folder = Folder::new();
            let old = r#"if grep -q ES2024 "$2"; then echo 'error TS6046'; exit 1; fi; tsc "$@""#;
            folder.wrap("tsc", old).write("a.ts", source);
            folder.kit_with_bin(&["check", "a.ts", ONE[0], ONE[1]]).exits(0);
        }
    }
}

#[test]
fn a_function_in_a_namespace_is_told_to_stand_at_the_top_level() {
    if has("tsc") && has("node") {
        check_fixture("namespace.ts", &ONE)
            .exits(1)
            .prints("at the top level, outside any namespace");
    }
}
