#include "web/contests/charts.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <array>
#include <cmath>

#include "web/contests/display.hpp"
#include "web/view/quantities.hpp"

namespace gavel::web {
namespace {

// The plot inside the picture of contests/chart.
struct Plot {
    static constexpr double width = 720;
    static constexpr double height = 300;

    contest::Duration duration;
    double top_score = 0;

    // Extra time is drawn at the end.
    [[nodiscard]] double x(contest::Duration at) const {
        return std::round(width * std::chrono::duration<double>{std::min(at, duration)} / duration);
    }
    [[nodiscard]] double y(double score) const { return std::round(height * (1 - score / top_score)); }
};

// 1, 2 or 5 times a power of ten.
double score_step(double top_score) {
    constexpr double most_lines = 12;
    for (double power = 1;; power *= 10) {
        for (const double step : {power, 2 * power, 5 * power}) {
            if (top_score <= step * most_lines) {
                return step;
            }
        }
    }
}

std::chrono::minutes time_step(contest::Duration duration) {
    constexpr int most_lines = 10;
    for (const int minutes : {1, 2, 5, 10, 15, 30, 60, 120, 360, 720}) {
        if (const std::chrono::minutes step{minutes}; duration <= step * most_lines) {
            return step;
        }
    }
    return std::chrono::ceil<std::chrono::days>(duration / most_lines);
}

}  // namespace

Data progress_chart(std::span<const contest::Progress> leaders, const contest::Schedule& schedule,
                    contest::Duration elapsed) {
    double best = 1;
    for (const auto& leader : leaders) {
        best = std::max(best, leader.points.empty() ? 0 : leader.points.back().score);
    }
    const double step = score_step(best);
    const auto steps = static_cast<int>(std::ceil(best / step));
    const Plot plot{schedule.duration, steps * step};

    List scores;
    for (int i = 0; i <= steps; ++i) {
        scores.push_back(Data{{"y", plot.y(i * step)}, {"text", score_text(i * step)}});
    }
    List times;
    for (std::chrono::minutes at{}; at <= schedule.duration; at += time_step(schedule.duration)) {
        times.push_back(Data{{"x", plot.x(at)}, {"text", fmt::format("{}:{:02}", at.count() / 60, at.count() % 60)}});
    }
    List lines;
    for (const auto& leader : leaders) {
        // Each line is a little lower than the one before, or those at the same score would hide each other.
        const double shift = static_cast<double>(lines.size()) - static_cast<double>(leaders.size()) / 2;
        auto path = fmt::format("M0 {}", plot.y(0) + shift);
        double score = 0;
        for (const auto& point : leader.points) {
            if (point.at <= elapsed) {
                score = point.score;
                path += fmt::format("H{}V{}", plot.x(point.at), plot.y(score) + shift);
            }
        }
        path += fmt::format("H{}", plot.x(std::clamp(elapsed, contest::Duration{}, schedule.duration)));
        lines.push_back(Data{{"path", path},
                             {"hue", hue_of(lines.size())},
                             {"name", leader.entrant.name},
                             {"score", score_text(score)}});
    }
    return {{"scores", scores},
            {"times", times},
            {"has_lines", !lines.empty()},
            {"lines", lines},
            {"freeze_x", plot.x(schedule.duration - schedule.freeze)},
            {"freeze_width", plot.x(schedule.freeze)}};
}

std::string solves_path(std::span<const contest::Duration> solves, contest::Duration duration) {
    constexpr int bars = 30;
    constexpr int pitch = 10;
    constexpr int height = 40;
    std::array<int, bars> counts{};
    for (const auto at : solves) {
        ++counts.at(std::min(static_cast<std::size_t>(at * bars / duration), counts.size() - 1));  // Extra time too.
    }
    const int most = std::ranges::max(counts);
    std::string path;
    for (int left = 0; const int count : counts) {
        if (count > 0) {
            path +=
                fmt::format("M{} {}v-{}h{}V{}z", left, height, std::max(2, height * count / most), pitch - 2, height);
        }
        left += pitch;
    }
    return path;
}

}  // namespace gavel::web
