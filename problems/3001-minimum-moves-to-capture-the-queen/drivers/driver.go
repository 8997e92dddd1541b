// Run alone, this fits the user's file into package main. Built with that file, it calls it.
package main

// The imports are renamed so as to clash with nothing that the user declares.
import (
	gofmt "fmt"
	goast "go/ast"
	goparser "go/parser"
	gotoken "go/token"
	goos "os"
	gopath "path"
	gostrings "strings"
)

var queenSolve func(a, b, c, d, e, f int) int

func main() {
	if queenSolve == nil {
		queenFit("queen_user.go")
		return
	}
	positions, _ := goos.ReadFile("positions")
	answers := goos.NewFile(3, "answers")
	gofmt.Fprintln(answers, "ready")
	for p := positions; len(p) > 0; p = p[6:] {
		gofmt.Fprintln(answers, queenSolve(int(p[0]), int(p[1]), int(p[2]), int(p[3]), int(p[4]), int(p[5])))
	}
}

// queenFit sets the package, adds missing imports and blanks the name of main, moving no line.
func queenFit(name string) {
	source, _ := goos.ReadFile(name)
	if _, err := goparser.ParseFile(gotoken.NewFileSet(), name, source, goparser.PackageClauseOnly); err != nil {
		source = append([]byte("package main;"), source...)
	}
	// A syntax error is for the compiler to report.
	if file, err := goparser.ParseFile(gotoken.NewFileSet(), name, source, 0); err == nil {
		if own := file.Scope.Lookup("main"); own != nil {
			copy(source[own.Pos()-1:], "_   ")
		}
		hook := "\n//line driver.go:1\nfunc init() { queenSolve = minMovesToCaptureTheQueen }\n"
		head, tail := string(source[:file.Name.Pos()-1]), string(source[file.Name.End()-1:])
		source = []byte(head + "main" + queenImports(file) + tail + hook)
	}
	if err := goos.WriteFile(name, source, 0o600); err != nil {
		panic(err)
	}
}

func queenImports(file *goast.File) (imports string) {
	missing := map[string]bool{}
	for _, name := range file.Unresolved {
		missing[name.Name] = true
	}
	for _, own := range file.Imports {
		if own.Name != nil {
			delete(missing, own.Name.Name)
		} else {
			delete(missing, gopath.Base(gostrings.TrimSuffix(own.Path.Value[1:len(own.Path.Value)-1], "/v2")))
		}
	}
	for _, path := range gostrings.Fields(`bufio bytes cmp container/heap container/list errors fmt log maps
		math math/big math/bits math/rand os reflect slices sort strconv strings time unicode`) {
		if missing[gopath.Base(path)] {
			imports += gofmt.Sprintf("; import %q", path)
		}
	}
	return imports
}
