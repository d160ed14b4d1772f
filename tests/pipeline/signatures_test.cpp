#include "judge/pipeline/calls/signatures.hpp"

#include <boost/describe/enum_to_string.hpp>
#include <fmt/format.h>
#include <gmock/gmock.h>

namespace gavel::pipeline {
namespace {

std::vector<std::string> summaries_of(const Signatures& signatures) {
    std::vector<std::string> lines;
    for (const problems::calls::Signature& signature : signatures) {
        std::string parameters;
        for (const problems::calls::Parameter& parameter : signature.parameters) {
            parameters += fmt::format("{}:{}{};", parameter.name, parameter.type, parameter.has_default ? "=" : "");
        }
        lines.push_back(fmt::format("{} {}.{}({}){}", boost::describe::enum_to_string(signature.role, ""),
                                    signature.owner, signature.name, parameters, signature.result));
    }
    return lines;
}

TEST(Signatures, AreFoundInPython) {
    EXPECT_THAT(summaries_of(signatures_in_python("\xEF\xBB\xBF"
                                                  "def f(a: dict[int, str],\r\n      b=(1, 2)):\r\n"
                                                  "    '''\ndef quoted(): pass\n'''\n"
                                                  "    def inner(): pass\n"
                                                  "class Tank(Base):\n"
                                                  "  @staticmethod\n  def of(x): pass\n"
                                                  "  def __init__(self, size): pass\n"
                                                  "  def fill(self, n): pass\n")),
                testing::ElementsAre("function .f(a:;b:=;)", "constructor Tank.Tank(size:;)", "function Tank.of(x:;)",
                                     "method Tank.fill(n:;)"));
}

TEST(Signatures, AreFoundInCAndCppAndJava) {
    struct Case {
        std::string_view language, source;
        std::vector<std::string> expected;
    };
    const std::vector<Case> cases{
        {"c",
         "#define ll long long\ntypedef struct node { int x; } *List;\nstatic ll f(const char *const w[], unsigned);\n"
         "struct node *g(void) { return 0; } int table[] = {1, 2}; h(List l) {} int main() {}",
         {"function .f(w:const char**;:unsigned;)long long", "function .g()node*", "function .h(l:record*;)int"}},
        {"cpp",
         "using V = int; std::vector<V> v(3); auto l = [](int) { return 1; }; template <class T> T id(T x) { return x; "
         "}\n"
         "[[nodiscard]] std::map<int, std::vector<int>> f(const std::string&, int k = g(1, 2));\n"
         "std::map<int, std::vector<int>> f(const std::string& s, int k) {}",
         {"function .f(:string;k:int=;)map<int, vector<int>>"}},
        {"cpp",
         "struct A { int x{1}, y; bool operator<(A) const; }; class B : public A { int hidden(); public:\n"
         "B(int n) : A{n}, z(1) {} ~B() {} static int s(); private: int z; }; int B::s() { return 1; }",
         {"attribute A.x()int", "attribute A.y()int", "constructor A.A(x:int=;y:int=;)", "constructor B.B(n:int;)",
          "function B.s()int", "attribute B.x()int", "attribute B.y()int"}},
        {"java",
         "import java.util.*; class Solution { @Override public java.util.List<int[]> f(final String... s) throws E "
         "{}\n"
         "static class In { In(int a[][]) {} } }",
         {"function Solution.f(s:String[];)List<int[]>", "constructor In.In(a:int[][];)",
          "constructor Solution.Solution()"}}};
    for (const auto& [language, source, expected] : cases) {
        EXPECT_EQ(summaries_of(signatures_in_c_like(source, language)), expected) << source;
        for (std::size_t length = 0; length < source.size(); ++length) {
            EXPECT_NO_THROW(std::ignore = signatures_in_c_like(source.substr(0, length), language));
        }
    }
}

TEST(Signatures, AreReadOnlyFromTheStartOfAnEndlessDeclaration) {
    std::string source = "struct A { int a";
    for (int i = 0; i < 100'000; ++i) {
        source += ",a";
    }
    EXPECT_THAT(summaries_of(signatures_in_c_like(source + ", last; }; int f();", "cpp")),
                testing::ElementsAre("attribute A.a()int", "constructor A.A(a:int=;)", "function .f()int"));
}

}  // namespace
}  // namespace gavel::pipeline
