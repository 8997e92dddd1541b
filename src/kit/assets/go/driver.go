// Calls the user's function on each position.
package main

// The imports are renamed so as to clash with nothing that the user declares.
import (
	gobufio "bufio"
	gofmt "fmt"
	goos "os"
)

// This runs after the user's own init functions and before any main, and never returns.
func init() {
	positions, err := goos.ReadFile("../positions")
	queenCheck(err)
	file, err := goos.Create("../answers")
	queenCheck(err)
	answers := gobufio.NewWriter(file)
	for p := positions; len(p) > 0; p = p[7:] {
		var answer int = minMovesToCaptureTheQueen(int(p[0]), int(p[1]), int(p[2]), int(p[3]), int(p[4]), int(p[5]))
		gofmt.Fprintln(answers, answer)
		if p[6] == 1 {
			queenCheck(answers.Flush())
		}
	}
	goos.Exit(0)
}

func queenCheck(err error) {
	if err != nil {
		panic(err)
	}
}
