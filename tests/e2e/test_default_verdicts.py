"""A teacher writes a problem from nothing and changes no setting, and right and wrong programs get their verdicts."""

import unittest

from browser import BrowserTest

ECHO_CPP = """#include <cctype>
#include <iostream>
int main() {
    for (char c; std::cin.get(c);) std::cout << char(CHANGE(c));
}
"""
AVERAGE_CPP = """#include <iostream>
int main() {
    int n, x;
    TYPE sum = 0;
    std::cin >> n;
    for (int i = 0; i < n && std::cin >> x; ++i) sum += x;
    std::cout << sum / n << '\\n';
}
"""
AVERAGE_PYTHON = "n = int(input())\nmean = sum(map(int, input().split())) / n\nprint(mean)\n"


class DefaultVerdicts(BrowserTest):
    @classmethod
    def prepare(cls) -> None:
        cls.site.add_user("coach", admin=True)
        cls.token = cls.site.add_user("mei")

    def write_problem(self, title: str, solution: str, inputs: list[str]) -> str:
        """Returns the sentence on the problem's page."""
        page = self.browser
        page.log_in("coach")
        page.open("/admin/problems")
        page.find('#new [name="title"]').send_keys(title)
        page.follow("#new button")
        page.find('#statement [name="text"]').send_keys(f"Print the {title}.")
        page.find('#solution [name="source"]').send_keys(solution)
        page.click('select[name="compiler"] [value="python3"]')
        for text in inputs:
            page.find('#add-test [name="input"]').send_keys(text)
            if text == inputs[0]:
                page.click('#add-test [name="sample"]')
            page.follow("#add-test button.primary")
        self.assertEqual(page.texts("#tests .held"), [])
        page.follow("#publish button")
        page.open(f"/problems/{title}")
        return page.find("#comparison-rule").text

    def assert_verdicts(self, problem: str, programs: list[tuple[str, str, str]]) -> None:
        for language, source, verdict in programs:
            self.assertEqual(self.server.judge(self.token, problem, source, language=language)["verdict"], verdict, source)

    def marks_after_running(self, source: str) -> list[str]:
        page = self.browser
        page.click('select[name="language"] [value="python3"]')
        page.write_source(source)
        page.click("[value=samples]")
        page.find("#run-result .comparison")
        return [line.strip("\n") for line in page.texts("#run-result .actual mark")]

    def test_capitals(self) -> None:
        rule = self.write_problem("capitals", "print(input().upper())", ["good morning", "Tea For Two"])
        self.assertIn("with letter case and spacing", rule)
        self.assert_verdicts("capitals", [
            ("python3", "print(input().upper(), end=' ')", "AC"),
            ("python3", "print(input())", "WA"),
            ("cpp", ECHO_CPP.replace("CHANGE", "std::toupper"), "AC"),
            ("cpp", ECHO_CPP.replace("CHANGE", ""), "WA"),
        ])
        self.assertEqual(self.marks_after_running("print('', input().upper())"), ["␣GOOD MORNING"])

    def test_average(self) -> None:
        rule = self.write_problem("average", AVERAGE_PYTHON, ["2\n70 90", "4\n1 2 3 4", "3\n1 2 4"])
        self.assertIn("right to six digits", rule)
        self.assert_verdicts("average", [
            ("python3", AVERAGE_PYTHON, "AC"),
            ("python3", AVERAGE_PYTHON.replace("(mean)", "(round(mean, 2))"), "WA"),
            ("cpp", AVERAGE_CPP.replace("TYPE", "double"), "AC"),
            ("cpp", AVERAGE_CPP.replace("TYPE", "int"), "WA"),
        ])


if __name__ == "__main__":
    unittest.main()
