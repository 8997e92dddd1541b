#include <cstdlib>

class Solution {
public:
    int minMovesToCaptureTheQueen(int a, int b, int c, int d, int e, int f) {
        Square rook{a, b}, bishop{c, d}, queen{e, f};
        bool rookCaptures = (a == e || b == f) && !isBetween(bishop, rook, queen);
        bool bishopCaptures = std::abs(c - e) == std::abs(d - f) && !isBetween(rook, bishop, queen);
        return rookCaptures || bishopCaptures ? 1 : 2;
    }

private:
    struct Square {
        int row, column;
    };

    // Whether, seen from piece, the two ends lie in exactly opposite directions.
    static bool isBetween(Square piece, Square oneEnd, Square otherEnd) {
        Square u{oneEnd.row - piece.row, oneEnd.column - piece.column};
        Square v{otherEnd.row - piece.row, otherEnd.column - piece.column};
        return u.row * v.column == u.column * v.row && u.row * v.row + u.column * v.column < 0;
    }
};
