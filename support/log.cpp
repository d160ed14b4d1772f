#include "support/log.hpp"

#include <spdlog/logger.h>
#include <spdlog/sinks/stdout_sinks.h>

#include <array>

#include "support/text.hpp"

namespace gavel::log {

void write(Level level, std::string_view message) {
    static spdlog::logger logger = [] {
        spdlog::logger made{"gavel", std::make_shared<spdlog::sinks::stderr_sink_mt>()};
        made.set_pattern("%Y-%m-%dT%H:%M:%S.%eZ %l %v", spdlog::pattern_time_type::utc);
        return made;
    }();
    constexpr std::array levels{spdlog::level::info, spdlog::level::warn, spdlog::level::err};
    logger.log(levels.at(static_cast<std::size_t>(level)), spdlog::string_view_t{one_line(message)});
}

}  // namespace gavel::log
