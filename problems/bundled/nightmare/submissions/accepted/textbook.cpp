// Breadth-first search over (row, column, timer).
#include <cstring>
#include <iostream>
#include <queue>

struct State {
    int row, column, timer, minutes;
};

const int row_step[4] = {-1, 1, 0, 0};
const int column_step[4] = {0, 0, -1, 1};

int rows, columns;
int maze[8][8];
bool visited[8][8][7];

int search(State start) {
    std::memset(visited, 0, sizeof visited);
    std::queue<State> queue;
    queue.push(start);
    while (!queue.empty()) {
        const State from = queue.front();
        queue.pop();
        for (int way = 0; way < 4; ++way) {
            State to = {from.row + row_step[way], from.column + column_step[way], from.timer - 1, from.minutes + 1};
            if (to.row < 0 || to.row >= rows || to.column < 0 || to.column >= columns) {
                continue;
            }
            const int cell = maze[to.row][to.column];
            if (cell == 0 || to.timer == 0) {
                continue;
            }
            if (cell == 3) {
                return to.minutes;
            }
            if (cell == 4) {
                to.timer = 6;
            }
            if (!visited[to.row][to.column][to.timer]) {
                visited[to.row][to.column][to.timer] = true;
                queue.push(to);
            }
        }
    }
    return -1;
}

int main() {
    int cases;
    std::cin >> cases;
    while (cases--) {
        std::cin >> rows >> columns;
        State start = {0, 0, 6, 0};
        for (int row = 0; row < rows; ++row) {
            for (int column = 0; column < columns; ++column) {
                std::cin >> maze[row][column];
                if (maze[row][column] == 2) {
                    start.row = row;
                    start.column = column;
                }
            }
        }
        std::cout << search(start) << '\n';
    }
}
