// The textbook search in the old style. The global `hash` clashes with std::hash, so this compiles only as C++98,
// and reading with getchar() relies on the exact line ends of the input.
#include <cstdio>
#include <cstring>
#include <iostream>
#include <queue>
using namespace std;

// Index 0 is the player, and 1 to 3 are the boxes.
struct Node {
    int x[4], y[4], step;
};

int dir[4][2] = {{0, 1}, {1, 0}, {0, -1}, {-1, 0}};
int n, m;
char room[8][8];
bool hash[8][8][8][8][8][8][8][8];

bool is_open(int x, int y) {
    return x >= 0 && x < n && y >= 0 && y < m && room[x][y] != '#';
}

int box_at(const Node& s, int x, int y) {
    for (int k = 1; k <= 3; k++) {
        if (s.x[k] == x && s.y[k] == y) {
            return k;
        }
    }
    return 0;
}

int bfs(Node now) {
    memset(hash, 0, sizeof(hash));
    queue<Node> q;
    for (q.push(now); !q.empty(); q.pop()) {
        now = q.front();
        int done = 0;
        for (int k = 1; k <= 3; k++) {
            done += room[now.x[k]][now.y[k]] == '@';
        }
        if (done == 3) {
            return now.step;
        }
        for (int i = 0; i < 4; i++) {
            Node s = now;
            s.step++;
            s.x[0] += dir[i][0];
            s.y[0] += dir[i][1];
            int k = box_at(now, s.x[0], s.y[0]);
            if (k) {
                s.x[k] += dir[i][0];
                s.y[k] += dir[i][1];
            }
            if (!is_open(s.x[k], s.y[k]) || box_at(now, s.x[k], s.y[k])) {
                continue;
            }
            bool& seen = hash[s.x[1]][s.y[1]][s.x[2]][s.y[2]][s.x[3]][s.y[3]][s.x[0]][s.y[0]];
            if (!seen) {
                seen = true;
                q.push(s);
            }
        }
    }
    return -1;
}

int main() {
    while (scanf("%d%d", &n, &m) != EOF) {
        Node start = {};
        int boxes = 0;
        for (int i = 0; i < n; i++) {
            getchar();
            for (int j = 0; j < m; j++) {
                room[i][j] = getchar();
                if (room[i][j] == 'X' || room[i][j] == '*') {
                    int k = room[i][j] == '*' ? ++boxes : 0;
                    start.x[k] = i;
                    start.y[k] = j;
                }
            }
        }
        printf("%d\n", bfs(start));
    }
    return 0;
}
