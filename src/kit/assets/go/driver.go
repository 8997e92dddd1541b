// Calls the user's function on each position. It names no built-in function or constant, and
// renames its imports, since the user may declare any of those names.
package main

import (
	queen_kit_fmt "fmt"
	queen_kit_os "os"
	queen_kit_debug "runtime/debug"
)

// This runs after the user's own init functions and before any main, and never returns.
// If a file cannot be read or written, the kit finds too few answers.
func init() {
	queen_kit_debug.SetMaxStack(128 << 20) // So that an endless recursion is RE, and not MLE.

	p, _ := queen_kit_os.ReadFile("../positions")
	answers, _ := queen_kit_os.Create("../answers")

	// These mark the end of the loading.
	queen_kit_fmt.Fprintln(answers)
	queen_kit_os.Stdout.WriteString("\x1e")
	queen_kit_os.Stderr.WriteString("\x1e")

	// The loop cannot use `len`.
	for at := range p {
		if at%6 == 0 {
			var answer int = minMovesToCaptureTheQueen(int(p[at]), int(p[at+1]), int(p[at+2]), int(p[at+3]), int(p[at+4]), int(p[at+5]))
			queen_kit_fmt.Fprintln(answers, answer)
		}
	}
	queen_kit_os.Exit(0)
}
