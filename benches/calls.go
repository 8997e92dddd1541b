// The baseline for `check` in Go. The solution goes after it.
package main

import "fmt"

func main() {
	sum := 0
	for n := 0; n < 1<<18; n++ {
		r, b, q := n>>12, n>>6&63, n&63
		if r != b && r != q && b != q {
			sum += minMovesToCaptureTheQueen(r/8+1, r%8+1, b/8+1, b%8+1, q/8+1, q%8+1)
		}
	}
	fmt.Println(sum)
}
