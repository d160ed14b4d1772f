#include "judge/model/sent_files.hpp"

#include <gmock/gmock.h>

#include "judge/model/main_file.hpp"
#include "support/archive.hpp"

namespace gavel {
namespace {

SentFile zip_holding(const SourceFiles& files) {
    const TemporaryDirectory folder;
    ZipWriter zip{folder.path() / "a.zip"};
    for (const auto& [name, bytes] : files) {
        zip.add(name, bytes);
    }
    zip.finish();
    return {"a.zip", read_file(folder.path() / "a.zip")};
}

TEST(SentFiles, NamesAreThoseBelowTheWrappingFolders) {
    const SourceFiles expected{{"a.c", "1"}, {"lib/b.c", "2"}};
    EXPECT_EQ(unpack({zip_holding({{"x/y/a.c", "1"}, {"x/y/lib/b.c", "2"}, {"x/.git/HEAD", ""}})}, kib(1)), expected);
    EXPECT_EQ(unpack({{"C:\\\xd7\xf7\\a.c", "1"}, {"C:\\\xd7\xf7\\lib\\b.c", "2"}}, kib(1)), expected);
    EXPECT_EQ(unpack({{"/a.c", "1"}, zip_holding({{"./lib//b.c", "2"}})}, kib(1)), expected);
}

TEST(SentFiles, AreRefusedWithTheCause) {
    const std::vector<std::pair<std::vector<SentFile>, std::string>> cases{
        {{{"a.c", ""}, {"../b.c", ""}}, "cannot be used"},
        {{{"a.c", ""}, {"b\n.c", ""}}, "cannot be used"},
        {{{"a.c", ""}, {std::string(longest_file_name + 1, 'b'), ""}}, "cannot be used"},
        {{{"a.c", ""}, {"./a.c", ""}}, "Two files are named a.c"},
        {{{"a", ""}, {"a.c", ""}, {"a/b.c", ""}}, "Two files are named a."},
        {{{"a.c", ""}, {"", ""}}, "needs a name"},
        {{{"a.zip", "PK and no more"}}, "cannot open a.zip"},
        {{zip_holding({{"a.class", ""}})}, "no file to judge"},
        {{zip_holding({{"a.c", std::string(2000, ' ')}})}, "larger than 1 KB"},
    };
    for (const auto& [sent, words] : cases) {
        EXPECT_THAT([&files = sent] { return unpack(files, kib(1)); },
                    testing::ThrowsMessage<Refused>(testing::HasSubstr(words)));
    }
}

TEST(MainFile, IsFoundWithoutASetting) {
    const std::string c_main = "int main() {}";
    const std::string java_main = "{ public static void main(String[] args) {} }";
    const std::vector<std::pair<SourceFiles, std::string>> cases{
        {{{"a.c", "// int main() {}\nint f();"}, {"z.c", c_main}}, "z.c"},
        {{{"a.c", "#ifdef TRY\nint main() {}\n#endif"}, {"z.c", c_main}}, "z.c"},
        {{{"list.cpp", ""}, {"test.cpp", c_main}}, "test.cpp"},
        {{{"tests/main.cpp", c_main}, {"z.cpp", c_main}}, "z.cpp"},
        {{{"brute.cpp", c_main}, {"sum.cpp", c_main}}, "sum.cpp"},
        {{{"gen.py", "print(1)"}, {"z.cpp", c_main}}, "z.cpp"},
        {{{"gen.cpp", c_main}, {"main.py", "print(1)"}}, "main.py"},
        {{{"a.py", "if __name__ == '__main__':\n  pass"}, {"z.py", "import a\na.f()"}}, "z.py"},
        {{{"a.py", "def f():\n  print(1)"}, {"z.py", "print(2)"}}, "z.py"},
        {{{"test_z.py", "import z\nz.f()"}, {"z.py", "if __name__ == '__main__':\n  f()"}}, "z.py"},
        {{{"check.py", "import unittest, z\nunittest.main()"}, {"z.py", "def f(): pass"}}, "z.py"},
        {{{"a.js", "exports.f = 1;"}, {"z.js", "require('./a.js');"}}, "z.js"},
        {{{"A.java", "class A " + java_main}, {"Z.java", "class Z extends A " + java_main}}, "Z.java"},
    };
    const auto languages = config::load_languages(std::nullopt);
    for (const auto& [files, main] : cases) {
        EXPECT_EQ(find_main_file(files, languages, "sum"), main);
    }
}

}  // namespace
}  // namespace gavel
