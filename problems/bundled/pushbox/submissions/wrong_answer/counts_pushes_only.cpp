// Mistake: walking is free, and only pushes are counted.
#include <cstdio>
#include <cstring>
#include <queue>
#include <vector>

// A cell is 10 * row + column, both counted from 1, inside a frame of walls.
struct State {
    int player, box[3], moves;
};

int n, m;
char grid[100];

int box_at(const State& s, int cell) {
    return s.box[0] == cell ? 0 : s.box[1] == cell ? 1 : s.box[2] == cell ? 2 : -1;
}

int solve(State start) {
    std::vector<bool> seen(90 * 90 * 90 * 90);
    std::queue<State> q;
    q.push(start);
    while (!q.empty()) {
        State s = q.front();
        q.pop();
        if (grid[s.box[0]] == '@' && grid[s.box[1]] == '@' && grid[s.box[2]] == '@') {
            return s.moves;
        }
        for (int step : {-10, 10, -1, 1}) {
            State t = s;
            t.player += step;
            if (grid[t.player] == '#') {
                continue;
            }
            int k = box_at(s, t.player);
            if (k >= 0) {
                int to = t.player + step;
                if (grid[to] == '#' || box_at(s, to) >= 0) {
                    continue;
                }
                t.box[k] = to;
                t.moves++;
            }
            int key = ((t.box[0] * 90 + t.box[1]) * 90 + t.box[2]) * 90 + t.player;
            if (!seen[key]) {
                seen[key] = true;
                q.push(t);
            }
        }
    }
    return -1;
}

int main() {
    while (scanf("%d%d", &n, &m) == 2) {
        memset(grid, '#', sizeof grid);
        State start = {};
        int boxes = 0;
        for (int r = 1; r <= n; r++) {
            for (int c = 1; c <= m; c++) {
                int cell = 10 * r + c;
                scanf(" %c", &grid[cell]);
                if (grid[cell] == 'X') {
                    start.player = cell;
                } else if (grid[cell] == '*') {
                    start.box[boxes++] = cell;
                }
            }
        }
        printf("%d\n", solve(start));
    }
}
