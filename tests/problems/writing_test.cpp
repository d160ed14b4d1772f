#include "tests/problems/fixture.hpp"
#include "tests/support/paths.hpp"

namespace gavel::tests {

using testing::HasSubstr;
using testing::ThrowsMessage;

TEST_F(Packages, ExportsReadBackTheSame) {
    std::vector<problems::Package> packages = read_all(source_directory() / "problems/bundled").packages;
    for (const char* name :
         {"plain", "icpc-2025", "icpc-legacy", "domjudge", "polygon", "fps", "hydro", "luogu", "uoj", "cms", "dmoj"}) {
        packages.push_back(read(example(name)));
    }
    for (problems::Package& package : packages) {
        problems::PackageTest added = package.tests.back();
        added.info = {.name = "a 测试: added/later", .checker_args = {"case_sensitive"}};
        for (const bool with_added_test : {false, true}) {
            if (with_added_test) {
                package.tests.push_back(added);
                package.definition.title = "null";
            }
            const auto destination = new_path(with_added_test ? "out.zip" : "out");
            problems::write_package(package, destination);
            const auto again = read(destination);
            EXPECT_EQ(again.format, "ICPC 2025-09");
            EXPECT_EQ(Summary{again}.text, Summary{package}.text) << package.format;
        }
    }
}

TEST_F(Packages, ExportReplacesNothing) {
    const auto taken = folder({{"notes.txt", "mine"}, {"a.zip", "mine"}});
    for (const auto& destination : {taken, taken / "a.zip"}) {
        EXPECT_THAT([&] { problems::write_starter_package(destination); },
                    ThrowsMessage<Refused>(HasSubstr("exists already")));
    }
    EXPECT_EQ(contents(taken / "a.zip"), "mine");
}

TEST_F(Packages, TheStarterIsComplete) {
    const auto destination = new_path("first") / "";
    problems::write_starter_package(destination);
    const auto package = read(destination);
    EXPECT_EQ(package.id, "first");
    EXPECT_EQ(package.tests.size(), 3U);
    EXPECT_EQ(package.definition.validators.size(), 1U);
    EXPECT_THAT(in_english(package.left_out), testing::IsEmpty());
}

}  // namespace gavel::tests
