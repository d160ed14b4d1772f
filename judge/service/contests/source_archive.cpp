// export_sources() of exchange.hpp.
#include <algorithm>
#include <limits>
#include <stdexcept>

#include "judge/contest/clock.hpp"
#include "judge/contest/spreadsheet.hpp"
#include "judge/service/admin_action.hpp"
#include "judge/service/contests/exchange.hpp"
#include "judge/service/contests/settings.hpp"
#include "judge/store/submissions.hpp"
#include "problems/zip_archive.hpp"
#include "support/files.hpp"

namespace gavel::service {
namespace {

struct ArchiveMember {
    std::string name;
    std::size_t size = 0;
};

std::string verdict_text(const Submission& submission) {
    return std::string{submission.verdict ? code_of(*submission.verdict) : "pending"};
}

std::string source_path(App& app, const contest::Contest& contest, const Submission& submission) {
    const auto position = contest.position_of(submission.problem);
    auto label = position ? contest.problems[*position].label : submission.problem;
    // An imported label may be any text.
    std::ranges::replace_if(label, [](char c) { return c == '/' || c == '\\'; }, '_');
    return fmt::format("{}/{}{}-{}-{}{}", submission.user_name,
                       submission.submitted_at >= contest.schedule.end() ? "upsolving/" : "", label,
                       number(submission.id), verdict_text(submission),
                       config::extension_of(app.languages, submission.language));
}

// libzip reads its members only as it closes, so they wait one after another in `spool` instead of in memory.
void pack(const std::filesystem::path& spool, const std::vector<ArchiveMember>& members, const std::string& folder,
          const std::filesystem::path& zip) {
    auto archive = problems::open_zip(zip, ZIP_CREATE | ZIP_TRUNCATE, zip.string());
    const auto fail = [&] {
        throw std::runtime_error{fmt::format("cannot write {}: {}", zip.string(), zip_strerror(archive.get()))};
    };
    for (std::size_t offset = 0; const auto& [name, size] : members) {
        auto* source = size == 0
                           ? zip_source_buffer(archive.get(), nullptr, 0, 0)
                           : zip_source_file(archive.get(), spool.c_str(), offset, static_cast<zip_int64_t>(size));
        if (source == nullptr ||
            zip_file_add(archive.get(), (folder + "/" + name).c_str(), source, ZIP_FL_ENC_UTF_8) < 0) {
            zip_source_free(source);
            fail();
        }
        offset += size;
    }
    if (zip_close(archive.get()) != 0) {
        fail();
    }
    std::ignore = archive.release();
}

}  // namespace

OrRefusal<std::size_t> export_sources(App& app, std::string_view id, const std::filesystem::path& zip) {
    return refusing([&] {
        const store::Transaction snapshot{app.db(), store::Transaction::Mode::read};
        const auto contest = stored_contest(app, id);
        auto submissions = store::find_submissions(app.db(), {.contest = contest.id}, std::numeric_limits<int>::max());
        std::ranges::reverse(submissions);

        const TemporaryDirectory folder;
        std::vector<ArchiveMember> members;
        write_chunks(folder.path() / "spool", [&](const ChunkSink& spool) {
            const auto add = [&](const std::string& name, const std::string& bytes) {
                spool(bytes);
                members.push_back({name, bytes.size()});
            };
            std::vector<std::vector<std::string>> index{
                {"submission", "user", "name", "problem", "language", "time", "verdict", "score", "ignored", "file"}};
            for (const auto& s : submissions) {
                const auto path = source_path(app, contest, s);
                add(path, store::source_of(app.db(), s.id));
                index.push_back({std::to_string(number(s.id)), s.user_name, s.user_display_name, s.problem, s.language,
                                 contest::format_time(s.submitted_at, contest.zone), verdict_text(s),
                                 fmt::format("{}", s.score), s.ignored ? "yes" : "no", path});
            }
            add("submissions.csv", contest::write_sheet(index));
        });
        pack(folder.path() / "spool", members, contest.id, zip);
        return submissions.size();
    });
}

}  // namespace gavel::service
