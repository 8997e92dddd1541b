/** Calls the method as LeetCode does. Names are in full, since the user's classes could hide them. */
class QueenCall extends queen_kit.QueenDriver {
    public static void main(java.lang.String[] arguments) throws java.lang.Throwable {
        java.lang.Class.forName("Solution"); // Its static blocks are part of loading.
        new QueenCall().run();
    }

    @java.lang.Override
    protected int call(int a, int b, int c, int d, int e, int f) throws java.lang.Throwable {
        return new Solution().minMovesToCaptureTheQueen(a, b, c, d, e, f);
    }
}
