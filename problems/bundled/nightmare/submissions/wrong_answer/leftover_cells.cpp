// Mistake: the cells beyond the last row and column are taken for walls, but an earlier case may have filled them.
#include <cstdio>
#include <queue>

struct State {
    int r, c, timer, minutes;
};

const int dr[] = {0, 1, 0, -1}, dc[] = {1, 0, -1, 0};
int n, m, maze[10][10];

int solve(int row, int column) {
    bool seen[10][10][7] = {};
    std::queue<State> q;
    q.push({row, column, 6, 0});
    while (!q.empty()) {
        State s = q.front();
        q.pop();
        if (maze[s.r][s.c] == 3) {
            return s.minutes;
        }
        for (int d = 0; d < 4; d++) {
            int r = s.r + dr[d], c = s.c + dc[d], timer = s.timer - 1;
            if (maze[r][c] == 0) {
                continue;
            }
            if (maze[r][c] == 4 && timer > 0) {
                timer = 6;
            }
            if (timer > 0 && !seen[r][c][timer]) {
                seen[r][c][timer] = true;
                q.push({r, c, timer, s.minutes + 1});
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
