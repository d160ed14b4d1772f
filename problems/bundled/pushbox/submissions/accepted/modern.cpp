// The textbook search as it is often written today: <bits/stdc++.h>, structured bindings and lambdas.
// Sorting the boxes makes them interchangeable.
#include <bits/stdc++.h>
using namespace std;

using Boxes = array<int, 3>;

int solve(int n, int m) {
    // The grid as one string, inside a frame of walls.
    const int width = m + 1;
    string grid(width, '#');
    for (int r = 0; r < n; r++) {
        string row;
        cin >> row;
        grid += row + '#';
    }
    grid += string(width, '#');
    auto find_three = [&](char symbol) {
        const int first = grid.find(symbol);
        return Boxes{first, int(grid.find(symbol, first + 1)), int(grid.rfind(symbol))};
    };
    const Boxes holes = find_three('@');

    const size_t size = grid.size();
    vector<bool> seen(size * size * size * size);
    queue<tuple<int, Boxes, int>> todo;
    todo.emplace(grid.find('X'), find_three('*'), 0);
    for (; !todo.empty(); todo.pop()) {
        const auto [player, boxes, moves] = todo.front();
        if (boxes == holes) {
            return moves;
        }
        for (int step : {-width, width, -1, 1}) {
            const int to = player + step;
            if (grid[to] == '#') {
                continue;
            }
            Boxes next = boxes;
            if (auto box = find(next.begin(), next.end(), to); box != next.end()) {
                if (grid[to + step] == '#' || count(next.begin(), next.end(), to + step)) {
                    continue;
                }
                *box += step;
                sort(next.begin(), next.end());
            }
            if (auto mark = seen[((next[0] * size + next[1]) * size + next[2]) * size + to]; !mark) {
                mark = true;
                todo.emplace(to, next, moves + 1);
            }
        }
    }
    return -1;
}

int main() {
    for (int n, m; cin >> n >> m;) {
        cout << solve(n, m) << '\n';
    }
}
