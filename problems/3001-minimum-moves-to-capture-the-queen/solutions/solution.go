func minMovesToCaptureTheQueen(a int, b int, c int, d int, e int, f int) int {
	rookCaptures := (a == e || b == f) && !isBetween(c, d, a, b, e, f)
	bishopCaptures := (c-e == d-f || c-e == f-d) && !isBetween(a, b, c, d, e, f)
	if rookCaptures || bishopCaptures {
		return 1
	}
	return 2
}

// isBetween reports whether, seen from (r, c), the two ends lie in exactly opposite directions.
func isBetween(r, c, r1, c1, r2, c2 int) bool {
	onOneLine := (r1-r)*(c2-c) == (c1-c)*(r2-r)
	return onOneLine && (r1-r)*(r2-r)+(c1-c)*(c2-c) < 0
}
