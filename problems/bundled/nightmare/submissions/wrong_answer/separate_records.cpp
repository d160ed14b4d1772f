// Mistake: the earliest arrival and the fullest timer of a cell are recorded apart, as if one visit had both.
#include <cstdio>
#include <cstring>

const int dr[] = {0, 1, 0, -1}, dc[] = {1, 0, -1, 0};
int n, m, maze[10][10];
int best, soonest[10][10], fullest[10][10];

void search(int r, int c, int timer, int minutes) {
    if (r < 1 || r > n || c < 1 || c > m || maze[r][c] == 0 || timer == 0) {
        return;
    }
    if (maze[r][c] == 3) {
        if (best < 0 || minutes < best) {
            best = minutes;
        }
        return;
    }
    if (maze[r][c] == 4) {
        timer = 6;
    }
    if (minutes >= soonest[r][c] && timer <= fullest[r][c]) {
        return;
    }
    if (minutes < soonest[r][c]) {
        soonest[r][c] = minutes;
    }
    if (timer > fullest[r][c]) {
        fullest[r][c] = timer;
    }
    for (int d = 0; d < 4; d++) {
        search(r + dr[d], c + dc[d], timer - 1, minutes + 1);
    }
}

int solve(int row, int column) {
    memset(soonest, 0x3f, sizeof soonest);
    memset(fullest, 0, sizeof fullest);
    best = -1;
    search(row, column, 6, 0);
    return best;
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
