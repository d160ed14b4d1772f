// Which endpoints and properties there are.
#include <boost/json/array.hpp>
#include <boost/json/serialize.hpp>

#include "judge/contest/api/collections.hpp"

namespace gavel::contest::api {

std::optional<boost::json::object> Collection::find(std::string_view wanted) const {
    for (std::size_t i = 0; i < size; ++i) {
        if (id(i) == wanted) {
            return object(i);
        }
    }
    return std::nullopt;
}

Collection collection_of(std::vector<boost::json::object> objects) {
    const auto held = std::make_shared<const std::vector<boost::json::object>>(std::move(objects));
    return {.size = held->size(),
            .id = [held](std::size_t i) { return std::string{held->at(i).at("id").as_string()}; },
            .object = [held](std::size_t i) { return held->at(i); },
            .digest = [held](std::size_t i) { return std::hash<std::string>{}(serialize(held->at(i))); }};
}

const std::vector<Endpoint>& list_endpoints() {
    static const std::vector<Endpoint> endpoints{
        {"judgement-types", {"id", "name", "penalty", "solved"}, judgement_types},
        {"languages", {"id", "name", "entry_point_required", "extensions"}, languages},
        {"problems", {"id", "label", "name", "ordinal", "rgb", "test_data_count", "time_limit", "max_score"}, problems},
        {"groups", {"id", "name"}, groups},
        {"organizations", {"id", "name", "formal_name"}, organizations},
        {"teams", {"id", "label", "name", "hidden", "group_ids", "organization_id"}, teams},
        {"persons", {"id", "name", "role", "team_ids"}, persons},
        {"accounts", {"id", "username", "name", "type", "team_id", "person_id"}, accounts},
        {"submissions",
         {"id", "language_id", "problem_id", "team_id", "time", "contest_time", "entry_point", "files"},
         submissions},
        {"judgements",
         {"id", "submission_id", "judgement_type_id", "score", "start_time", "start_contest_time", "end_time",
          "end_contest_time"},
         judgements},
        {"runs", {"id", "judgement_id", "ordinal", "judgement_type_id", "time", "contest_time", "run_time"}, runs},
        {"clarifications",
         {"id", "from_team_id", "to_team_id", "reply_to_id", "problem_id", "text", "time", "contest_time"},
         clarifications},
        {"awards", {"id", "citation", "team_ids"}, awards},
    };
    return endpoints;
}

boost::json::object access_object(const View& view) {
    boost::json::array endpoints;
    const auto add = [&](std::string_view type, const std::vector<std::string_view>& properties) {
        endpoints.push_back({{"type", type}, {"properties", boost::json::array(properties.begin(), properties.end())}});
    };
    add("contest", {"id", "name", "formal_name", "shortname", "start_time", "duration", "scoreboard_freeze_duration",
                    "scoreboard_type", "penalty_time"});
    for (const Endpoint& endpoint : list_endpoints()) {
        add(endpoint.type, endpoint.properties);
    }
    add("state", {"started", "frozen", "ended", "thawed", "finalized", "end_of_updates"});
    add("scoreboard", {"time", "contest_time", "state", "rows"});
    add("event-feed", {"type", "id", "data", "token"});

    return {{"capabilities",
             view.client.takes_part() ? boost::json::array{"team_submit", "team_clar"} : boost::json::array{}},
            {"endpoints", std::move(endpoints)}};
}

}  // namespace gavel::contest::api
