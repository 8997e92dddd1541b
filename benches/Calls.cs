// The baseline for `check` in C#.
global using System;

static class Calls {
    static void Main() {
        int sum = 0;
        for (int n = 0; n < 1 << 18; n++) {
            int r = n >> 12, b = n >> 6 & 63, q = n & 63;
            if (r == b || r == q || b == q) continue;
            sum += new Solution().MinMovesToCaptureTheQueen(r / 8 + 1, r % 8 + 1, b / 8 + 1, b % 8 + 1, q / 8 + 1, q % 8 + 1);
        }
        Console.WriteLine(sum);
    }
}
