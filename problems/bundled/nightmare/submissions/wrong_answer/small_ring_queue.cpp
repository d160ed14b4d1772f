// Mistake: the queue is a ring of 32 states, which a wide search overruns.
#include <cstdio>

struct State {
    int r, c, timer, minutes;
};

const int dr[] = {0, 1, 0, -1}, dc[] = {1, 0, -1, 0};
int n, m, maze[10][10];

int solve(int row, int column) {
    bool seen[10][10][7] = {};
    State q[32];
    int head = 0, tail = 0;
    q[tail++] = {row, column, 6, 0};
    while (head < tail) {
        State s = q[head++ % 32];
        if (maze[s.r][s.c] == 3) {
            return s.minutes;
        }
        for (int d = 0; d < 4; d++) {
            int r = s.r + dr[d], c = s.c + dc[d], timer = s.timer - 1;
            if (r < 1 || r > n || c < 1 || c > m || maze[r][c] == 0) {
                continue;
            }
            if (maze[r][c] == 4 && timer > 0) {
                timer = 6;
            }
            if (timer > 0 && !seen[r][c][timer]) {
                seen[r][c][timer] = true;
                q[tail++ % 32] = {r, c, timer, s.minutes + 1};
            }
        }
    }
    return -1;
}

int main() {
    int cases;
    scanf("%d", &cases);
    while (cases--) {
        scanf("%d%d", &n, &m);
        int row = 0, column = 0;
        for (int r = 1; r <= n; r++) {
            for (int c = 1; c <= m; c++) {
                scanf("%d", &maze[r][c]);
                if (maze[r][c] == 2) {
                    row = r;
                    column = c;
                }
            }
        }
        printf("%d\n", solve(row, column));
    }
}
