/** The same for both sides. You attack to the east. */
enum Move {
    STAY(0, 0),
    KICK(0, 0),
    E(1, 0),
    SE(1, 1),
    S(0, 1),
    SW(-1, 1),
    W(-1, 0),
    NW(-1, -1),
    N(0, -1),
    NE(1, -1);

    static final Move[] ALL = values();
    final int dx, dy;

    Move(int dx, int dy) {
        this.dx = dx;
        this.dy = dy;
    }
}
