// The textbook search in the old style. The global `hash` clashes with std::hash, so this compiles only as C++98,
// and reading with getchar() relies on the exact spacing of the input.
#include <cstdio>
#include <cstring>
#include <iostream>
#include <queue>
using namespace std;

struct Node {
    int x, y, left, step;
};

int dir[4][2] = {{0, 1}, {1, 0}, {0, -1}, {-1, 0}};
char maze[10][10];
int hash[10][10];  // The most time left with which each cell has been reached.

int bfs(Node now) {
    memset(hash, 0, sizeof(hash));
    queue<Node> q;
    for (q.push(now); !q.empty(); q.pop()) {
        now = q.front();
        if (maze[now.x][now.y] == '3') {
            return now.step;
        }
        for (int i = 0; i < 4; i++) {
            Node next = {now.x + dir[i][0], now.y + dir[i][1], now.left - 1, now.step + 1};
            if (maze[next.x][next.y] == '4' && next.left > 0) {
                next.left = 6;
            }
            if (maze[next.x][next.y] != '0' && next.left > hash[next.x][next.y]) {
                hash[next.x][next.y] = next.left;
                q.push(next);
            }
        }
    }
    return -1;
}

int main() {
    int t, n, m;
    scanf("%d", &t);
    while (t--) {
        scanf("%d%d", &n, &m);
        memset(maze, '0', sizeof(maze));
        Node start = {0, 0, 6, 0};
        for (int i = 1; i <= n; i++) {
            for (int j = 1; j <= m; j++) {
                getchar();
                maze[i][j] = getchar();
                if (maze[i][j] == '2') {
                    start.x = i;
                    start.y = j;
                }
            }
        }
        printf("%d\n", bfs(start));
    }
    return 0;
}
