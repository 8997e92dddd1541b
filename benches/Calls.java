/** The baseline for `check` in Java. */
class Calls {
    public static void main(String[] arguments) {
        int sum = 0;
        for (int n = 0; n < 1 << 18; n++) {
            int r = n >> 12, b = n >> 6 & 63, q = n & 63;
            if (r == b || r == q || b == q) continue;
            sum += new Solution().minMovesToCaptureTheQueen(r / 8 + 1, r % 8 + 1, b / 8 + 1, b % 8 + 1, q / 8 + 1, q % 8 + 1);
        }
        System.out.println(sum);
    }
}
