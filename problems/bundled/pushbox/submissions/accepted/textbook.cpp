// Breadth-first search over (player, box, box, box), with an 8^8 visited array that is cleared for each case.
#include <cstdio>
#include <cstring>
#include <queue>

// A cell is 8 * row + column.
struct State {
    int player, box[3], moves;
};

const int row_step[4] = {-1, 1, 0, 0};
const int column_step[4] = {0, 0, -1, 1};

int rows, columns;
char grid[8][9];
bool visited[64][64][64][64];

// The neighbouring cell, or -1 if a wall is there.
int neighbour(int cell, int way) {
    const int row = cell / 8 + row_step[way];
    const int column = cell % 8 + column_step[way];
    if (row < 0 || row >= rows || column < 0 || column >= columns || grid[row][column] == '#') {
        return -1;
    }
    return 8 * row + column;
}

int box_at(const State& state, int cell) {
    for (int index = 0; index < 3; ++index) {
        if (state.box[index] == cell) {
            return index;
        }
    }
    return -1;
}

bool on_hole(int cell) {
    return grid[cell / 8][cell % 8] == '@';
}

int search(State start) {
    std::memset(visited, 0, sizeof visited);
    std::queue<State> queue;
    queue.push(start);
    while (!queue.empty()) {
        const State from = queue.front();
        queue.pop();
        if (on_hole(from.box[0]) && on_hole(from.box[1]) && on_hole(from.box[2])) {
            return from.moves;
        }
        for (int way = 0; way < 4; ++way) {
            const int cell = neighbour(from.player, way);
            if (cell < 0) {
                continue;
            }
            State to = from;
            to.player = cell;
            to.moves = from.moves + 1;
            const int pushed = box_at(from, cell);
            if (pushed >= 0) {
                const int beyond = neighbour(cell, way);
                if (beyond < 0 || box_at(from, beyond) >= 0) {
                    continue;
                }
                to.box[pushed] = beyond;
            }
            bool& seen = visited[to.box[0]][to.box[1]][to.box[2]][to.player];
            if (!seen) {
                seen = true;
                queue.push(to);
            }
        }
    }
    return -1;
}

int main() {
    while (std::scanf("%d%d", &rows, &columns) == 2) {
        State start = {};
        int boxes = 0;
        for (int row = 0; row < rows && std::scanf("%8s", grid[row]) == 1; ++row) {
            for (int column = 0; column < columns; ++column) {
                if (grid[row][column] == 'X') {
                    start.player = 8 * row + column;
                } else if (grid[row][column] == '*') {
                    start.box[boxes++] = 8 * row + column;
                }
            }
        }
        std::printf("%d\n", search(start));
    }
}
