// visualizer LANGUAGE draws each maze of the input: one frame for every minute of a quickest way out or, if
// there is none, of the search for it.
#include <cstdio>
#include <vector>

#include "format.hpp"
#include "picture.hpp"
#include "route.hpp"

namespace {

constexpr Phrase at_start{"Minute %d: at the start, timer %d", "第 %d 分钟：位于起点，计时器为 %d",
                          "第 %d 分鐘：位於起點，計時器為 %d"};
constexpr Phrase on_floor{"Minute %d: timer %d", "第 %d 分钟：计时器为 %d", "第 %d 分鐘：計時器為 %d"};
constexpr Phrase on_reset{"Minute %d: on a reset, timer back to %d", "第 %d 分钟：踏上重置器，计时器恢复为 %d",
                          "第 %d 分鐘：踏上重設器，計時器恢復為 %d"};
constexpr Phrase at_exit{"Minute %d: out, with %d left on the timer", "第 %d 分钟：到达出口，计时器还剩 %d",
                         "第 %d 分鐘：抵達出口，計時器還剩 %d"};
constexpr Phrase searching{"Minute %d: every place that is new, or reached with more on the timer",
                           "第 %d 分钟：所有新到达或以更多剩余时间到达的位置",
                           "第 %d 分鐘：所有新抵達或以更多剩餘時間抵達的位置"};
constexpr Phrase no_way_out{"No way out before the bomb goes off: the answer is -1",
                            "无法在炸弹爆炸前到达出口，答案是 -1", "無法在炸彈爆炸前抵達出口，答案是 -1"};

// The id of a cell's shape is "c" and the cell's symbol.
constexpr const char* shapes =
    R"(<circle id="seen" r="5" fill="#2f6fed"/>)"
    R"(<circle id="c2" r="9" fill="none" stroke="#8d97ad" stroke-width="3"/>)"
    R"(<g id="c3"><rect x="-19" y="-19" width="38" height="38" rx="4" fill="#2f9e63"/>)"
    R"(<path d="M-7 11v-22l16 6-16 6" fill="#fff" stroke="#fff" stroke-width="2.5"/></g>)"
    R"(<g id="c4"><rect x="-19" y="-19" width="38" height="38" rx="4" fill="#ffd166"/>)"
    R"(<path d="M8 4a9 9 0 1 1 0-8m1-6v7h-7" fill="none" stroke="#8a5a00" stroke-width="3"/></g>)";

const char* timer_colour(int timer) {
    return timer > 2 ? "#2f6fed" : "#d93843";
}

void draw_maze(const Grid& maze, const char* caption) {
    begin_frame(maze, caption, shapes);
    maze.for_each([&](Point at) {
        if (maze[at] != wall_cell && maze[at] != floor_cell) {
            const char id[] = {'c', maze[at], '\0'};
            draw(id, at);
        }
    });
}

void draw_runner(const Step& step) {
    std::printf(R"(<circle cx="%d" cy="%d" r="13" fill="%s" stroke="#fff" stroke-width="2"/>)"
                R"(<text x="%d" y="%d" font-size="16" fill="#fff">%d</text>)",
                x_of(step.at), y_of(step.at), timer_colour(step.timer), x_of(step.at), y_of(step.at) + 6, step.timer);
}

void draw_step(const Grid& maze, const std::vector<Step>& route, int minute, const char* language) {
    const Step& step = route[minute];
    const char cell = maze[step.at];
    const Phrase& phrase = minute == 0          ? at_start
                           : cell == exit_cell  ? at_exit
                           : cell == reset_cell ? on_reset
                                                : on_floor;
    char caption[128];
    std::snprintf(caption, sizeof caption, phrase.in(language), minute, step.timer);
    draw_maze(maze, caption);

    std::printf(R"(<polyline fill="none" stroke="#2f6fed" stroke-opacity=".4" stroke-width="5" points=")");
    for (int earlier = 0; earlier <= minute; ++earlier) {
        std::printf("%d,%d ", x_of(route[earlier].at), y_of(route[earlier].at));
    }
    std::printf(R"("/>)");
    draw_runner(step);

    // The minutes so far, beside the timer as a row of lights.
    begin_strip(maze);
    std::printf(R"(<text x="-42" y="6" font-size="16" fill="#f4efe4">%d′</text>)", minute);
    for (int light = 0; light < full_timer; ++light) {
        std::printf(R"(<circle cx="%d" r="5" fill="%s"/>)", 13 * light - 14,
                    light >= step.timer ? "#46536e"
                    : step.timer > 2    ? "#7fabff"
                                        : "#ff7b83");
    }
    end_frame();
}

// A frame for each minute of the search, and a last one with all that can be reached.
void draw_failure(const Grid& maze, const char* language) {
    std::vector<std::vector<Step>> minutes;
    quickest_route(maze, [&](const Step& step, int minute) {
        minutes.resize(minute + 1);
        minutes.back().push_back(step);
    });
    const int last = static_cast<int>(minutes.size());
    for (int minute = 0; minute <= last; ++minute) {
        char caption[160];
        const Phrase& phrase = minute == last ? no_way_out : minute == 0 ? at_start : searching;
        std::snprintf(caption, sizeof caption, phrase.in(language), minute, full_timer);
        draw_maze(maze, caption);
        for (int earlier = 0; earlier < minute; ++earlier) {
            for (const Step& step : minutes[earlier]) {
                draw("seen", step.at);
            }
        }
        if (minute < last) {
            for (const Step& step : minutes[minute]) {
                draw_runner(step);
            }
        }
        begin_strip(maze);
        if (minute < last) {
            std::printf(R"(<text y="6" font-size="16" fill="#f4efe4">%d′</text>)", minute);
        } else {
            std::printf(R"(<text y="6" font-size="16" fill="#ff7b83">−1</text>)");
        }
        end_frame();
    }
}

}  // namespace

int main(int argc, char** argv) {
    const char* const language = argc > 1 ? argv[1] : "en";
    for (const Grid& maze : read_cases()) {
        const std::vector<Step> route = quickest_route(maze);
        for (int minute = 0; minute < static_cast<int>(route.size()); ++minute) {
            draw_step(maze, route, minute, language);
        }
        if (route.empty()) {
            draw_failure(maze, language);
        }
        end_case();
    }
}
