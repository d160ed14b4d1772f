// Mistake: nothing remembers earlier minutes, so with no way out the search circles a reset for ever.
#include <cstdio>
#include <cstring>

const int dr[] = {0, 1, 0, -1}, dc[] = {1, 0, -1, 0};
int n, m, maze[10][10];

int solve(int row, int column) {
    int timer[10][10] = {};
    timer[row][column] = 6;
    bool alive = true;
    for (int minutes = 1; alive; minutes++) {
        int next[10][10] = {};
        alive = false;
        for (int r = 1; r <= n; r++) {
            for (int c = 1; c <= m; c++) {
                for (int d = 0; d < 4; d++) {
                    int left = timer[r + dr[d]][c + dc[d]] - 1;
                    if (maze[r][c] == 0 || left <= next[r][c]) {
                        continue;
                    }
                    if (maze[r][c] == 3) {
                        return minutes;
                    }
                    next[r][c] = maze[r][c] == 4 ? 6 : left;
                    alive = true;
                }
            }
        }
        memcpy(timer, next, sizeof timer);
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
