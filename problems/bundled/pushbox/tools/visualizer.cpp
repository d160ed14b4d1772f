// visualizer LANGUAGE draws each warehouse of the input: one frame for every move of a shortest solution
// or, if there is none, for every move that takes the player or a box somewhere new.
#include <cstdio>
#include <vector>

#include "format.hpp"
#include "picture.hpp"
#include "search.hpp"

namespace {

constexpr Phrase at_start{"Start: the shortest solution takes %d moves", "开始：最少需要 %d 步",
                          "開始：最少需要 %d 步"};
constexpr Phrase walking{"Move %d: walk %s", "第 %d 步：向%s走", "第 %d 步：向%s走"};
constexpr Phrase pushing{"Move %d: push a box %s", "第 %d 步：向%s推箱子", "第 %d 步：向%s推箱子"};
constexpr Phrase finishing{"Move %d: push a box %s, and every box is on a hole",
                           "第 %d 步：向%s推箱子，三个箱子都在洞上了", "第 %d 步：向%s推箱子，三個箱子都在洞上了"};
constexpr Phrase unsolvable{"No moves put every box on a hole: the answer is -1", "无法让三个箱子都在洞上，答案是 -1",
                            "無法讓三個箱子都在洞上，答案是 -1"};
constexpr Phrase searching{"By move %d: dots mark where the player can be, squares where a box can",
                           "%d 步之内：圆点是人能到的位置，方框是箱子能到的位置",
                           "%d 步之內：圓點是人能到的位置，方框是箱子能到的位置"};
constexpr Phrase way_names[] = {{"up", "上", "上"}, {"right", "右", "右"}, {"down", "下", "下"}, {"left", "左", "左"}};

constexpr const char* shapes =
    R"(<circle id="hole" r="10" fill="#cfe9d9" stroke="#2f9e63" stroke-width="3"/>)"
    R"(<g id="box" stroke="#8a5a1c" stroke-width="2"><rect x="-15" y="-15" width="30" height="30" rx="4" )"
    R"(fill="#e8ab5a"/><path d="M-9-9h18v18h-18zl18 18m0-18l-18 18" fill="none"/></g>)"
    R"(<g id="home"><rect x="-15" y="-15" width="30" height="30" rx="4" fill="#2f9e63" stroke="#1b6b41" )"
    R"(stroke-width="2"/><path d="M-7 1l5 5 9-11" fill="none" stroke="#fff" stroke-width="3.5"/></g>)"
    R"(<circle id="walked" r="4" fill="#2f6fed"/>)"
    R"(<rect id="pushed" x="-14" y="-14" width="28" height="28" rx="4" fill="none" stroke="#c98a35" stroke-width="3"/>)"
    R"(<circle id="player" r="13" fill="#2f6fed" stroke="#fff" stroke-width="2"/>)";

struct Step {
    Positions positions;
    Way way = up;
    bool pushed = false;
};

// The position after a move, which holds no player if the move is not allowed.
Step move(Positions from, Way way, Cells open) {
    const Cells player = shifted(from.players, way) & open;
    if ((player & from.boxes) == 0) {
        return {{from.boxes, player}, way, false};
    }
    const Cells beyond = shifted(player, way) & open & ~from.boxes;
    return {{from.boxes ^ player ^ beyond, beyond != 0 ? player : 0}, way, true};
}

// The start, followed by the moves of a shortest solution if there is one.
std::vector<Step> shortest_solution(const Grid& grid) {
    const Positions start{cells_of(grid, box_cell), cells_of(grid, player_cell)};
    std::vector<Layer> layers = explore_from_goal(grid, [&](const Layer& layer) { return holds(layer, start); });
    std::vector<Step> steps{{start}};
    if (!holds(layers.back(), start)) {
        return steps;
    }
    for (layers.pop_back(); !layers.empty(); layers.pop_back()) {
        for (const Way way : ways) {
            if (const Step step = move(steps.back().positions, way, open_cells(grid));
                holds(layers.back(), step.positions)) {
                steps.push_back(step);
                break;
            }
        }
    }
    return steps;
}

void draw_all(const char* id, Cells cells) {
    for (; cells != 0; cells &= cells - 1) {
        draw(id, first_point(cells));
    }
}

// The player's path since the previous push.
void draw_trail(const std::vector<Step>& steps, int moves) {
    std::printf(R"(<polyline fill="none" stroke="#2f6fed" stroke-opacity=".4" stroke-width="5" points=")");
    for (int earlier = moves; earlier >= 0; --earlier) {
        const Point at = first_point(steps[earlier].positions.players);
        std::printf("%d,%d ", x_of(at), y_of(at));
        if (earlier < moves && steps[earlier].pushed) {
            break;
        }
    }
    std::printf(R"("/>)");
}

// Eyes at the start; afterwards an arrowhead the way of the move, doubled for a push.
void draw_player(const Step& step, bool moving) {
    const Point at = first_point(step.positions.players);
    const char* const mark = !moving       ? "M-4-4v2m8 0v-2M-5 4q5 4 10 0"
                             : step.pushed ? "M-5-1l5-5 5 5M-5 6l5-5 5 5"
                                           : "M-5 2l5-5 5 5";
    draw("player", at);
    std::printf(R"svg(<path transform="translate(%d %d)rotate(%d)" d="%s" fill="none" stroke="#fff" )svg"
                R"(stroke-width="2.5"/>)",
                x_of(at), y_of(at), 90 * step.way, mark);
}

void draw_step(const Grid& grid, const std::vector<Step>& steps, int moves, const char* language) {
    const Step& step = steps[moves];
    const int total = static_cast<int>(steps.size()) - 1;
    char caption[128];
    if (moves == 0) {
        std::snprintf(caption, sizeof caption, at_start.in(language), total);
    } else {
        const Phrase& phrase = moves == total ? finishing : step.pushed ? pushing : walking;
        std::snprintf(caption, sizeof caption, phrase.in(language), moves, way_names[step.way].in(language));
    }
    begin_frame(grid, caption, shapes);

    const Cells holes = cells_of(grid, hole_cell);
    draw_all("hole", holes);
    draw_trail(steps, moves);
    draw_all("box", step.positions.boxes & ~holes);
    draw_all("home", step.positions.boxes & holes);
    draw_player(step, moves > 0);

    begin_strip(grid);
    std::printf(R"(<text y="6" font-size="16" fill="#f4efe4">%d / %d</text>)", moves, total);
    end_frame();
}

// The start, with all the cells that the player and the boxes have reached. Negative `moves` mark the last frame.
void draw_reach(const Grid& grid, const Positions& start, const Positions& reached, int moves, const char* language) {
    char caption[160];
    std::snprintf(caption, sizeof caption, (moves < 0 ? unsolvable : searching).in(language), moves);
    begin_frame(grid, caption, shapes);
    const Cells holes = cells_of(grid, hole_cell);
    draw_all("hole", holes);
    draw_all("pushed", reached.boxes & ~start.boxes);
    draw_all("box", start.boxes & ~holes);
    draw_all("home", start.boxes & holes);
    draw_all("walked", reached.players);
    draw_player({start}, false);
    begin_strip(grid);
    if (moves < 0) {
        std::printf(R"(<text y="6" font-size="16" fill="#ff7b83">−1</text>)");
    } else {
        std::printf(R"(<text y="6" font-size="16" fill="#f4efe4">%d</text>)", moves);
    }
    end_frame();
}

void draw_failure(const Grid& grid, const Positions& start, const char* language) {
    Positions reached;
    int moves = 0;
    for (const Layer& layer : explore(open_cells(grid), start, Motion::push, [](const Layer&) { return false; })) {
        const Positions before = reached;
        for (const Positions& positions : layer) {
            reached = {reached.boxes | positions.boxes, reached.players | positions.players};
        }
        if (reached.boxes != before.boxes || reached.players != before.players) {
            draw_reach(grid, start, reached, moves, language);
        }
        ++moves;
    }
    draw_reach(grid, start, reached, -1, language);
}

}  // namespace

int main(int argc, char** argv) {
    const char* const language = argc > 1 ? argv[1] : "en";
    for (const Grid& grid : read_cases()) {
        const std::vector<Step> steps = shortest_solution(grid);
        if (steps.size() == 1) {
            draw_failure(grid, steps.front().positions, language);
        } else {
            for (int moves = 0; moves < static_cast<int>(steps.size()); ++moves) {
                draw_step(grid, steps, moves, language);
            }
        }
        end_case();
    }
}
