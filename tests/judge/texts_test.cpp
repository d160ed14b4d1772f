#include <gmock/gmock.h>

#include "judge/service/problems/packages/corrections.hpp"
#include "judge/service/problems/packages/installing.hpp"
#include "judge/service/problems/problem_editing.hpp"
#include "judge/service/problems/rendering.hpp"
#include "judge/service/problems/revisions/revisions.hpp"
#include "tests/support/test_app.hpp"

namespace gavel::tests {
namespace {

struct Texts : testing::Test, TestApp {
    void edit(const service::ProblemEdit& change) {
        return service::edit_problem(app, admin, service::editable_problem(app, admin, "sum"), change);
    }
    problems::Definition definition() { return service::state_of(app, "sum").task.definition; }
    std::vector<std::string> languages() {
        std::vector<std::string> all;
        std::ranges::transform(definition().statements, std::back_inserter(all), &problems::Statement::language);
        return all;
    }

    const Admin admin = the_judge(now);
    Task package = add_problem("sum");
};

TEST_F(Texts, AStatementIsRelabelledOrRemovedAndStaysSoAfterAnImport) {
    package.files = {{"en.md", add_content("Add.")}, {"de.md", add_content("Addiere.")}, {"a.png", add_content("PNG")}};
    package.definition.statements = {{.language = "en", .file = "en.md"}, {.language = "de", .file = "de.md"}};
    package.definition.statement_files = {{"a.png", "a.png"}};
    service::save_package(app, admin, {.id = "sum", .task = package});

    EXPECT_THROW(edit({.language = "de", .former_language = "en"}), Refused);
    EXPECT_NO_THROW(edit({.language = "fr", .former_language = "en"}));
    EXPECT_THAT(languages(), testing::ElementsAre("fr", "de"));
    EXPECT_NO_THROW(edit({.statement = " \n", .language = "de", .removed_pictures = {"a.png"}}));
    EXPECT_THROW(edit({.removed_pictures = {"a.png"}}), Refused);

    service::save_package(app, admin, {.id = "sum", .task = package});
    EXPECT_THAT(languages(), testing::ElementsAre("fr"));
    EXPECT_TRUE(definition().statement_files.empty());
}

TEST_F(Texts, OneThatWouldSwellIsRefusedAndAnyIsRenderedOnce) {
    std::string swelling = "[x]: " + std::string(50'000, 'a') + "\n\n";
    for (int link = 0; link < 20'000; ++link) {
        swelling += "[x] ";
    }
    EXPECT_EQ(refusal_of([&] { return edit({.statement = swelling}); }).value().kind, Refusal::Kind::too_large);
    EXPECT_EQ(refusal_of([&] { return edit({.editorial = swelling}); }).value().kind, Refusal::Kind::too_large);
    EXPECT_TRUE(service::rendered_markdown(app, add_content(swelling), "/")->failure);

    const Hash text = add_content("![](a.png)");
    const auto rendered = service::rendered_markdown(app, text, "/one/");
    EXPECT_EQ(rendered, service::rendered_markdown(app, text, "/one/"));
    EXPECT_THAT(service::rendered_markdown(app, text, "/two/")->html, testing::HasSubstr("/two/a.png"));
}

TEST(Corrections, AreKnownByTheNamesThatCopiesGet) {
    for (const char* name :
         {"sum (1).zip", "sum(12).tar.gz", "sum - Copy", "sum copy.zip", "sum（2）.xml", "sum - 副本.zip"}) {
        EXPECT_TRUE(service::is_name_of_a_copy(name)) << name;
    }
    for (const char* name : {"sum-1.zip", "sum (hard).zip", "photocopy", "()"}) {
        EXPECT_FALSE(service::is_name_of_a_copy(name)) << name;
    }
}

}  // namespace
}  // namespace gavel::tests
