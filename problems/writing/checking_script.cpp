#include "problems/writing/checking_script.hpp"

#include <fmt/core.h>

namespace gavel::problems::writing {
namespace {

// testlib's status for a partial score can be any number, so its message is read first.
std::string testlib_ending(PointScale scale) {
    const char* full = scale == PointScale::points ? R"(reaches "$points" "$worth")"
                       : scale == PointScale::percent
                           ? R"(reaches "$points" 100)"
                           : R"(reaches "$points" 100 || { reaches "$points" 1 && reaches 1 "$points"; })";
    return fmt::format(R"(percent=$(sed -n 's/^partially correct (\([0-9]*\)).*/\1/p' "$said" | head -n 1)
points=$(sed -n 's/^points \([^ ]*\).*/\1/p' "$said" | head -n 1)
if [ -n "$percent" ] && [ $((status % 256)) = $((percent % 256)) -o $status = $(((percent + 50) % 256)) ]; then
    reaches "$percent" 100 || exit 43
elif [ -n "$points" ] && [ $status = 7 -o $status = 0 ]; then
    {} || exit 43
else
    case $status in 0) ;; 1 | 2 | 4 | 7 | 8) exit 43 ;; *) exit 1 ;; esac
fi
)",
                       full);
}

// For UOJ's and Hydro's checkers, whose status says nothing.
constexpr const char* message_ending = R"(read -r word points rest <"$said"
case $word in
    ok) ;;
    points) reaches "$points" 100 || { reaches "$points" 1 && reaches 1 "$points"; } || exit 43 ;;
    FAIL) exit 1 ;;
    *) exit 43 ;;
esac
)";

constexpr const char* hydro_commands =
    R"sh(given=$(sed -n 's/^\(ok \)\{0,1\} *score(\([0-9]*\)).*/\2/p' "$said" | tail -n 1)
[ -z "$given" ] || reaches "$given" "$worth" || exit 43
)sh";

std::string scored_ending(std::string_view file, std::string_view full) {
    return fmt::format("[ $status = 0 ] || exit 1\nreaches \"$(head -n 1 \"$3/{}\")\" {} || exit 43\n", file, full);
}

}  // namespace

std::string checking_prologue(const Checker& first) {
    const std::string common = R"sh(worth=1
for argument in "$@"; do case $argument in worth=*) worth=${argument#worth=} ;; esac; done
reaches() { [ "$(printf '%s\n%s\n' "$2" "$1" | LC_ALL=C sort -gs | head -n 1)" = "$2" ]; }
input=$(realpath "$1") answer=$(realpath "$2") feedback=$(realpath "$3")
shift 3
set -- "$input" "$answer" "$feedback" "$@"
said="$3/said"
)sh";
    return common + (first.interactive ? "" : "cat >\"$3/output\"\n");
}

std::string checking_step(const std::string& command, const Checker& checker) {
    const auto step = [&](const std::string& call, const std::string& ending) {
        return call + " 2>\"$said\"\nstatus=$?\ncat \"$said\" >>\"$3/judgemessage.txt\"\n" + ending;
    };
    const std::string by_status = "[ $status = 0 ] || exit 43\n";
    switch (checker.convention) {
        case Convention::hustoj:
            return step(command + R"( "$1" "$2" "$3/output")", by_status);
        case Convention::qduoj:
            return step(command + R"( "$1" "$3/output")", by_status);
        case Convention::cms:
            return step(command + R"( "$1" "$2" "$3/output" >"$3/given")", scored_ending("given", "1"));
        case Convention::lemon:
            return "full=$(printf %.0f \"$worth\"); [ $full != 0 ] || full=1\n" +
                   step(command + R"( "$1" "$3/output" "$2" $full "$3/given" "$3/report")",
                        scored_ending("given", "$full"));
        case Convention::syzoj:
            return step(R"(cp "$1" "$3/input"; cp "$2" "$3/answer"; cp "$3/output" "$3/user_out"; : >"$3/code")"
                        "\n(cd \"$3\" && " +
                            command + " >given)",
                        scored_ending("given", "100"));
        case Convention::dmoj:
            return step(command + (checker.interactive ? R"( "$1" "$2")" : R"( "$1" "$3/output" "$2")"),
                        testlib_ending(checker.scale));
        case Convention::dmoj_function:
            return step(command + R"( "$1" "$3/output" "$2" "$@" >"$3/given")",
                        "[ -s \"$3/given\" ] || exit 1\n" + by_status + scored_ending("given", "1"));
        case Convention::uoj:
            return step(command + (checker.interactive ? R"( "$1" /dev/stdin "$2")" : R"( "$1" "$3/output" "$2")"),
                        message_ending);
        case Convention::hydro:
            return step(R"(for one in "$@"; do case $one in HYDRO_*=*) export "$one" ;; esac; done)"
                        "\n" +
                            command + R"( "$1" "$3/output" "$2")",
                        hydro_commands + std::string{message_ending});
        case Convention::hydro_kattis:
            return step(command + R"( "$1" "$2" "$3/" <"$3/output")", "rm -f \"$3/score.txt\"\nexit $status\n");
        case Convention::dmoj_testlib:
        case Convention::icpc:
        case Convention::testlib:
            break;
    }
    return step(command + R"( "$1" "$3/output" "$2")", testlib_ending(checker.scale));
}

}  // namespace gavel::problems::writing
