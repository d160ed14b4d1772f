#include "judge/service/accounts/drafts.hpp"

#include "judge/service/contests/directory.hpp"
#include "judge/service/contests/special_times.hpp"
#include "tests/contest/club.hpp"

namespace gavel::contest {
namespace {

struct Drafts : Club {
    // Into the editor of "sum", on a page that has just been opened.
    void type(const Viewer& author, const std::string& text) {
        const auto page = service::drafts_on(app, author, "/problems/sum", "sum");
        const service::FormDraft draft{.exam = page.exam,
                                       .place = "code",
                                       .page = "/problems/sum",
                                       .problem = "sum",
                                       .typed_at = author.now,
                                       .text = text};
        service::save_draft(app, *author.user, draft, author.now, page.withheld_before);
    }

    std::string editor(const Viewer& viewer) {
        return service::drafts_on(app, viewer, "/problems/sum", "sum").saved["code"].text;
    }
};

TEST_F(Drafts, AreTheirAuthorsAloneAndTheLaterOneStays) {
    type(at(2min, ann), "later");
    service::save_draft(app, *ann.user, {.place = "code", .typed_at = at(1min).now, .text = "delayed"}, at(3min).now);
    EXPECT_EQ(editor(at(3min, ann)), "later");
    EXPECT_EQ(editor(at(3min, bob)), "");
    type(at(4min, ann), "");
    EXPECT_EQ(editor(at(4min, ann)), "");
}

TEST_F(Drafts, AnExamNeitherShowsNorReplacesTheEarlierOne) {
    type(at(-1min, ann), "homework");
    create("c", {.users = "ann", .exam = true});
    EXPECT_EQ(editor(at(1min, ann)), "");
    type(at(2min, ann), "exam");
    EXPECT_EQ(editor(at(3min, ann)), "exam");
    EXPECT_EQ(editor(at(4h, ann)), "homework");
}

TEST_F(Drafts, LastThroughExtraTimeButNotIntoAnotherSitting) {
    const auto exam = service::editable_contest(app, coach, create("c", {.users = "ann", .exam = true}).id);
    type(at(179min, ann), "exam");
    service::set_entrant_time(app, at(181min, coach), exam, "ann", {.extra = "10m"});
    EXPECT_EQ(editor(at(182min, ann)), "exam");
    service::set_entrant_time(app, at(4h, coach), exam, "ann", {.sitting = "+1h"});
    EXPECT_EQ(editor(at(4h, ann)), "");
    EXPECT_EQ(editor(at(5h, ann)), "");
    type(at(301min, ann), "again");
    EXPECT_EQ(editor(at(302min, ann)), "again");
}

TEST_F(Drafts, AreWithheldDuringAnExamBeforeHerOwnTimeBegins) {
    type(at(-1min, ann), "homework");
    create("c", {.freeze = "0", .users = "ann", .exam = true, .own_time = "1h"});
    EXPECT_EQ(editor(at(-1min, ann)), "homework");
    EXPECT_EQ(editor(at(1min, ann)), "");
}

TEST_F(Drafts, OfAnExamAreKeptWhenSavedAfterHerTimeButNotBeforeIt) {
    create("c", {.freeze = "0", .users = "ann", .exam = true, .own_time = "1h"});
    const auto save = [&](Duration elapsed, const std::string& text) {
        const service::FormDraft draft{.exam = "c",
                                       .place = "code",
                                       .page = "/problems/sum",
                                       .problem = "sum",
                                       .typed_at = at(elapsed).now,
                                       .text = text};
        service::save_draft(app, *ann.user, draft, draft.typed_at);
    };
    save(1min, "prepared");
    service::open_contest(app, at(2min, ann), "c");
    EXPECT_EQ(editor(at(3min, ann)), "");
    save(63min, "last changes");
    EXPECT_EQ(editor(at(64min, ann)), "");
    EXPECT_EQ(editor(at(4h, ann)), "last changes");
}

TEST_F(Drafts, TypedOutsideHerOwnTimeAreKeptBesideTheEarlierOne) {
    const auto all = [&](Duration elapsed) {
        std::vector<std::string> texts;
        for (const auto& [place, draft] : service::drafts_on(app, at(elapsed, ann), "/problems/sum", "sum").saved) {
            texts.push_back(draft.text);
        }
        return texts;
    };
    using Texts = std::vector<std::string>;
    type(at(-1min, ann), "earlier");
    create("c", {.freeze = "0", .users = "ann", .exam = true, .own_time = "1h"});
    type(at(1min, ann), "before her time");
    EXPECT_EQ(all(2min), Texts{"before her time"});
    service::open_contest(app, at(3min, ann), "c");
    EXPECT_EQ(all(4min), Texts{});
    type(at(5min, ann), "exam");
    EXPECT_EQ(all(70min), Texts{"before her time"});
    type(at(71min, ann), "after her time");
    EXPECT_EQ(editor(at(4h, ann)), "after her time");
    EXPECT_EQ(all(4h), (Texts{"after her time", "earlier"}));
}

TEST_F(Drafts, DoNotTellThatHiddenWorkExists) {
    const auto work = create("c", {.users = "ann"});
    const std::vector<service::PageSubject> subjects{{.kind = service::PageSubject::Kind::work, .id = work.id}};
    EXPECT_EQ(service::drafts_on(app, ann, "/contests/c", std::nullopt, subjects).since, now);
    EXPECT_EQ(service::drafts_on(app, bob, "/contests/c", std::nullopt, subjects).since, Time{});
}

TEST_F(Drafts, AreBounded) {
    const std::string largest(service::largest_draft.bytes, 'x');
    const auto save = [&](int n, const std::string& text) {
        return service::save_draft(app, *ann.user, {.place = std::to_string(n), .typed_at = now, .text = text}, now);
    };
    EXPECT_EQ(tests::refusal_of([&] { return save(0, largest + 'x'); }).value().kind, Refusal::Kind::too_large);
    for (int n = 0; n <= 16; ++n) {
        save(n, largest);
    }
    const auto kept = service::drafts_on(app, ann, "", std::nullopt).saved;
    EXPECT_EQ(kept.size(), 16U);
    EXPECT_FALSE(kept.contains("0"));
}

}  // namespace
}  // namespace gavel::contest
