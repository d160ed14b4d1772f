// The lists behind list_endpoints().
#pragma once

#include "judge/contest/api/objects.hpp"

namespace gavel::contest::api {

[[nodiscard]] Collection collection_of(std::vector<boost::json::object> objects);

// A ghost's language is not known.
[[nodiscard]] std::string language_id(const Attempt& attempt);

// What is set up before a contest.
[[nodiscard]] Collection judgement_types(const View& view);
[[nodiscard]] Collection languages(const View& view);
[[nodiscard]] Collection problems(const View& view);
[[nodiscard]] Collection groups(const View& view);
[[nodiscard]] Collection organizations(const View& view);
[[nodiscard]] Collection teams(const View& view);
[[nodiscard]] Collection persons(const View& view);
[[nodiscard]] Collection accounts(const View& view);

// What happens in it.
[[nodiscard]] Collection submissions(const View& view);
[[nodiscard]] Collection judgements(const View& view);
[[nodiscard]] Collection runs(const View& view);
[[nodiscard]] Collection clarifications(const View& view);
[[nodiscard]] Collection awards(const View& view);

}  // namespace gavel::contest::api
