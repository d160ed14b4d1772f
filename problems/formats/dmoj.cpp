#include <boost/regex.hpp>

#include <algorithm>
#include <array>
#include <map>
#include <set>

#include "problems/formats/dmoj_checkers.hpp"
#include "problems/formats/foreign.hpp"
#include "problems/formats/judges.hpp"
#include "problems/unpack.hpp"

namespace gavel::problems::dmoj {
namespace {

// A case has the settings of its batch and of the whole file, unless it has its own.
struct Scope {
    Setting own;
    const Scope* outer = nullptr;

    [[nodiscard]] Setting operator[](std::string_view key) const {
        const Setting value = own[key].or_else(own[replaced(key, "_", "-")]);
        return value || outer == nullptr ? value : (*outer)[key];
    }
};

// A key that ends in "+" holds Python, which DMOJ runs to get the value.
void refuse_computed_keys(const Setting& settings) {
    for (const auto& [key, value] : settings.entries()) {
        if (key.ends_with('+')) {
            throw unsupported(value.where());
        }
    }
}

// Where a file's name puts it: numbers sort by value, after whatever is no number.
using Place = std::pair<std::optional<std::int64_t>, std::string>;

struct NamedFile {
    std::optional<Place> batch;
    Place number;
};

// Tells the inputs or the answers by their names. A batch's number must follow a sign: "a.2.7.in" is the seventh case
// of the second batch, and "a2.7.in" is in none.
class NamePattern {
public:
    NamePattern(const Setting& own, std::string_view word) : own_{own} {
        const std::string usual =
            fmt::format(R"((?=.*\.{0}|{0}).*?((?<!\w)(?<batch>\d+)[^\d\s]+)?(?<case>\d+)[^\d\s]*$)", word);
        pattern_.assign(own ? replaced(own.text(), "(?P<", "(?<") : usual,
                        boost::regex::icase | boost::regex::no_except);
        if (pattern_.status() != 0) {
            throw unsupported(own.where());
        }
    }

    [[nodiscard]] std::optional<NamedFile> match(const std::string& name) const {
        boost::smatch found;
        try {
            if (!boost::regex_search(name, found, pattern_, boost::match_continuous) || !found["case"].matched) {
                return std::nullopt;
            }
        } catch (const std::runtime_error&) {  // It takes too many steps.
            throw unsupported(own_.where());
        }
        const auto place = [](const std::string& text) {
            const auto number = parse_number<std::int64_t>(text);
            return Place{number, number ? "" : text};
        };
        return NamedFile{found["batch"].matched ? std::optional{place(found["batch"])} : std::nullopt,
                         place(found["case"])};
    }

private:
    Setting own_;
    boost::regex pattern_;
};

class CaseReader {
public:
    CaseReader(Foreign& package, const Setting& init) : package_{package}, top_{init} {
        if (init["archive"]) {
            archive_ = unpack(package.take(init["archive"].text()));
        }
    }

    std::vector<Subtask> read() && {
        const Setting listed = top_["test_cases"];
        add_listed(top_["pretest_test_cases"], false);
        if (listed.is_list()) {
            add_listed(listed, true);
        } else {
            find_cases(listed);
        }
        return std::move(subtasks_);
    }

private:
    void add_listed(const Setting& list, bool scored) {
        for (const Setting& item : list.items(limits::tests)) {
            refuse_computed_keys(item);
            const Scope scope{item, &top_};
            std::vector<Case> cases;
            for (const Setting& inner : item["batched"].items(limits::tests)) {
                cases.push_back(read_case({inner, &scope}));
            }
            add(item["batched"] ? cases : std::vector{read_case(scope)}, item.has("batched"), scored);
            for (const Setting& need : item["dependencies"].items()) {
                subtasks_.back().needs.push_back("batch" + need.text());
            }
        }
    }

    // An empty path gives an empty file.
    std::filesystem::path file(const std::string& path, const Scope& scope) {
        if (path.empty()) {
            return package_.root.workspace().stage("");
        }
        const bool packed = archive_ && !package_.data.find(path);
        std::filesystem::path found = (packed ? archive_->get(path) : package_.take(path)).file();
        if (scope["binary_data"].is_true()) {
            package_.draft.verbatim.insert(found);
        }
        return found;
    }

    Case new_case(const std::string& input, const std::string& answer, const Scope& scope, const Setting& points) {
        if (++count_ > limits::tests) {
            throw bad_input("there are more than {0} tests", limits::tests);
        }
        return {std::to_string(count_), file(input, scope), file(answer, scope), points.number().value_or(1)};
    }

    Case read_case(const Scope& scope) {
        refuse_computed_keys(scope.own);
        if (scope["generator"] && !(scope["in"] && scope["out"])) {
            throw bad_input("{0}: tests that are yet to be generated are not supported", scope["generator"].where());
        }
        Case test = new_case(scope["in"].text(), scope["out"].text(), scope, scope["points"]);
        if (const Setting own = scope["checker"]; own.where() != top_["checker"].where()) {
            test.checker_args = comparison_of(own);
            if (!test.checker_args || package_.draft.definition.checker) {
                throw unsupported(own.where());
            }
        }
        return test;
    }

    // A checker in Python is told where its case stands.
    void describe(Case& test, int batch) const {
        const Draft& draft = package_.draft;
        if (draft.definition.checker && draft.definition.checker->convention == Convention::dmoj_function) {
            test.checker_args = std::vector{fmt::format("point_value={}", test.points), fmt::format("batch={}", batch),
                                            fmt::format("case_position={}", parse_number<int>(test.name).value() - 1),
                                            fmt::format("binary_data={:d}", draft.verbatim.contains(test.input)),
                                            "problem_id=" + draft.id};
        }
    }

    // Cases that stand alone join those before them. What is worth nothing must pass for the rest to count.
    void add(std::vector<Case> cases, bool batch, bool scored) {
        for (Case& test : cases) {
            describe(test, batch ? batches_ + 1 : 0);
        }
        // A batch earns what its worst case does.
        const double points = scored && !cases.empty() ? std::ranges::min(cases, {}, &Case::points).points : 0;
        if (batch) {
            subtasks_.push_back(
                {fmt::format("batch{}", ++batches_), Aggregation::min, points, gate_, std::move(cases)});
        } else {
            if (subtasks_.empty() || subtasks_.back().aggregation != Aggregation::sum ||
                (subtasks_.back().cases.back().points == 0) != (points == 0)) {
                subtasks_.push_back(
                    {subtasks_.empty() ? "cases" : "cases" + cases.front().name, Aggregation::sum, 0, gate_});
            }
            cases.front().points = points;
            subtasks_.back().cases.push_back(cases.front());
        }
        if (points == 0) {
            gate_ = {subtasks_.back().name};
        }
    }

    // Without a list, the files' names tell. A case outside any batch stands where the batch of its number would.
    void find_cases(const Setting& rules) {
        std::map<Place, std::map<Place, std::array<std::string, 2>>> found;
        std::set<Place> batches;
        bool has_answers = false;
        const std::array patterns{NamePattern{rules["input_format"], "in"}, NamePattern{rules["output_format"], "out"}};
        for (const auto& [path, entry] : archive_.value_or(package_.data).files()) {
            for (std::size_t side = 0; side < patterns.size(); ++side) {
                if (const auto named = patterns.at(side).match(path);
                    named && (archive_ || package_.rest.contains(entry.where()))) {
                    found[named->batch.value_or(named->number)][named->number].at(side) = path;
                    has_answers = has_answers || side == 1;
                    if (named->batch) {
                        batches.insert(*named->batch);
                    }
                }
            }
        }
        const std::vector<Setting> points = rules["case_points"].items(limits::tests);
        const auto points_of = [&](std::size_t i) { return i < points.size() ? points[i] : top_["points"]; };
        if (found.empty() || (!has_answers && !package_.draft.definition.checker)) {
            // DMOJ would find no tests, or expect no output, so the names are read as a plain folder's.
            Foreign loose{archive_.value_or(package_.data), archive_.value_or(package_.data), ""};
            for (std::size_t i = 0; Case & test : (archive_ ? loose : package_).take_loose_cases()) {
                add({{std::to_string(++count_), test.input, test.answer, points_of(i++).number().value_or(1)}}, false,
                    true);
            }
            package_.draft.leave_out(loose.draft.left_out);
            return;
        }
        for (std::size_t i = 0; const auto& [place, files] : found) {
            std::vector<Case> cases;
            for (const auto& [number, paths] : files) {
                cases.push_back(new_case(paths[0], paths[1], top_, points_of(i)));
            }
            add(std::move(cases), batches.contains(place), true);
            ++i;
        }
    }

    Foreign& package_;
    Scope top_;
    std::optional<Entry> archive_;
    std::vector<Subtask> subtasks_;
    std::vector<std::string> gate_;
    std::size_t count_ = 0;
    int batches_ = 0;
};

// One entry file serves C and C++. A submission gets the header, and its own `main` is put out of the way.
void read_signature_grader(Foreign& package, const Setting& grader) {
    Definition& definition = package.draft.definition;
    const Entry entry = package.take(grader["entry"].text());
    const Entry header = package.take(grader["header"].text());
    std::string before = fmt::format("#include \"{}\"\n", header.name());
    before += grader["allow_main"].is_true() ? "" : "#define main main_of_submission\n";
    if (extension_of(entry.name()) == ".c") {
        definition.included["cpp"][without_extension(entry.name()) + ".cpp"] = package.draft.add(entry);
    }
    package.take_grader({entry});
    package.take_submission_resources({header});
    for (const std::string& language : definition.languages) {
        definition.prepended[language] = package.draft.add_bytes("signature_grader", before);
    }
    definition.submission_rules.macros = {"SIGNATURE_GRADER"};
}

}  // namespace

bool recognise(const Entry& folder) {
    const auto file = folder.find("init.yml");
    return file && has_any_key(*file, {"test_cases", "test-cases", "archive", "checker", "custom_judge", "interactive",
                                       "points"});
}

Package read(const Entry& folder) {
    Foreign package{folder, folder, "DMOJ"};
    const Setting init = Setting::read(package.take("init.yml"));
    package.draft.leave_out(init.unknown_keys(
        {"archive", "test_cases", "test-cases", "pretest_test_cases", "checker", "interactive", "points", "generator",
         "in", "out", "binary_data", "output_limit_length", "output_prefix_length", "unbuffered", "wall_time_factor",
         "file_io", "signature_grader", "time_limit", "memory_limit"}));
    Definition& definition = package.draft.definition;
    refuse_computed_keys(init);
    package.draft.input_tidying = package.draft.answer_tidying = Tidying::last_line_end;
    // DMOJ keeps these two on its site, but some tools write them here.
    if (const Setting time = init["time_limit"]) {
        definition.time_limit = time_limit_of(*time.number(), time.where());
    }
    if (const Setting memory = init["memory_limit"]) {
        definition.memory_limit = size_limit_of(*memory.number() / 1024, memory.where());
    } else {
        package.draft.leave_out(
            say("The package gives no memory limit, so it is {0} MB.", definition.memory_limit.in_mib()));
    }
    if (const Setting output = init["output_limit_length"]) {
        definition.output_limit = size_limit_of(*output.number() / static_cast<double>(mib(1).bytes), output.where());
    }
    if (const Setting files = init["file_io"]) {
        package.draft.use_files(files["input"].text(), files["output"].text());
    }
    definition.submission_rules.unbuffered = init["unbuffered"].is_true();
    if (const Setting grader = init["signature_grader"]) {
        read_signature_grader(package, grader);
    }
    read_checker(package, init);
    add_subtasks(package.draft, CaseReader{package, init}.read());
    return std::move(package).finish();
}

}  // namespace gavel::problems::dmoj
