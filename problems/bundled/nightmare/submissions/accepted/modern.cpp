// The textbook search as it is often written today: <bits/stdc++.h>, structured bindings and a lambda.
#include <bits/stdc++.h>
using namespace std;

int solve() {
    int n, m;
    cin >> n >> m;
    vector maze(n, vector<int>(m));
    vector minutes(n, vector(m, vector(7, -1)));
    queue<tuple<int, int, int>> todo;
    auto visit = [&](int r, int c, int timer, int now) {
        if (minutes[r][c][timer] == -1) {
            minutes[r][c][timer] = now;
            todo.emplace(r, c, timer);
        }
    };
    for (int r = 0; r < n; r++) {
        for (int c = 0; c < m; c++) {
            cin >> maze[r][c];
            if (maze[r][c] == 2) {
                visit(r, c, 6, 0);
            }
        }
    }
    for (; !todo.empty(); todo.pop()) {
        auto [r, c, timer] = todo.front();
        if (maze[r][c] == 3) {
            return minutes[r][c][timer];
        }
        for (auto [y, x] : {pair{r - 1, c}, {r + 1, c}, {r, c - 1}, {r, c + 1}}) {
            if (timer > 1 && y >= 0 && y < n && x >= 0 && x < m && maze[y][x] != 0) {
                visit(y, x, maze[y][x] == 4 ? 6 : timer - 1, minutes[r][c][timer] + 1);
            }
        }
    }
    return -1;
}

int main() {
    int cases;
    cin >> cases;
    while (cases--) {
        cout << solve() << '\n';
    }
}
