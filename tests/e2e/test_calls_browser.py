"""A teacher writes a function exercise and a class exercise in the browser, and a student gets each one's smallest failing call."""

from typing import Any

from browser import BrowserTest
from harness import wait_for

BIGGEST = "def biggest(values, k):\n    return sorted(values, reverse=True)[:k]\n"
TANK = """class Tank {
    int capacity, litres = 0;
public:
    Tank(int size) : capacity(size) {}
    void fill(int more) { litres = litres + more > capacity ? capacity : litres + more; }
    void drain(int less) { litres = less > litres ? 0 : litres - less; }
    int level() { return litres; }
};
"""


class CallsInTheBrowser(BrowserTest):
    @classmethod
    def setUpClass(cls) -> None:
        super().setUpClass()
        cls.site.add_user("coach", admin=True)
        cls.token = cls.site.add_user("mei")

    def type(self, **fields: str) -> None:
        for name, value in fields.items():
            self.browser.script("arguments[0].value = arguments[1]", self.browser.find(f'[name="{name}"]'), value)

    def begin(self, title: str, language: str, solution: str) -> None:
        page = self.browser
        page.log_in("coach")
        page.open("/admin/problems")
        self.type(title=title)
        page.follow("#new button")
        self.type(source=solution)
        page.click(f'select[name="compiler"] [value="{language}"]')

    def open_as_student(self, problem: str, language: str, source: str) -> None:
        page = self.browser
        page.follow("#publish button")
        page.driver.delete_all_cookies()
        page.log_in("mei")
        page.open(f"/problems/{problem}")
        page.click(f'select[name="language"] [value="{language}"]')
        page.write_source(source)

    def explanation(self, failed_test: str) -> dict[str, Any]:
        page = self.browser
        page.follow("#submit-button")
        page.wait_for_text(".outcome", failed_test)
        path = "/api/v1" + page.path
        return wait_for(lambda: self.server.api(path, self.token)[1]["explanation"], "the explanation")

    def test_a_function(self) -> None:
        page = self.browser
        self.begin("Biggest", "python3", BIGGEST)
        hidden = "biggest([7], 1)\n\nbiggest([], 0)\n\n# equal values\nbiggest([5, 15, 1, 15, 8, 2], 3)\n\nbiggest([2, 6, 4, 1, 9], 4"
        self.type(sample_calls="biggest([3, 9, 4], 2)", hidden_calls=hidden)
        page.follow("#add-calls button")
        self.expected_errors.append("422")
        page.wait_for_text("#adding .error", 'Hidden calls: Line 8: "(" is never closed.')
        page.find('[name="hidden_calls"]').send_keys(")")
        page.follow("#add-calls button")
        page.wait_for_text("#adding", "Tests added: 5")

        self.open_as_student("biggest", "python3", BIGGEST.replace("sorted(values", "sorted(set(values)"))
        self.assertEqual(page.texts(".sample .calls td code"), ["biggest([3, 9, 4], 2)", "[9, 4]"])
        page.click("#own-input summary")
        self.type(input='biggest(["<b>", "a"], 1)\nbiggest(1, 1)\nsmallest([1])')
        page.click('[name="run"][value="input"]')
        page.wait_for_text("#run-result", "throws TypeError")
        page.wait_for_text("#run-result", "Your code has no smallest.")
        self.assertEqual(page.texts("#run-result .calls td > code")[:2], ["biggest(['<b>', 'a'], 1)", "['a']"])

        found = self.explanation("Failed on test 4: equal values.")
        self.assertRegex(found["input"], r"^biggest\(\[(\d), \1\], 2\)\n$")
        page.wait_for_text("#explanation", f"{found['input'].strip()} should return")

    def test_a_class(self) -> None:
        page = self.browser
        self.begin("Tank", "cpp", TANK)
        page.follow("#save")
        self.type(
            sample_calls="t = Tank(50)\nt.fill(20)\nt.drain(5)\nt.level()",
            hidden_calls="t = Tank(10)\nt.fill(8)\nt.fill(8)\nt.level()\n\n"
            "# it stops at empty\nt = Tank(40)\nt.fill(12)\nt.drain(7)\nt.level()\nt.drain(9)\nt.fill(1)\nt.level()",
        )
        page.follow("#add-calls button")
        page.wait_for_text("#adding", "Tests added: 3")

        self.open_as_student("tank", "cpp", TANK.replace("less > litres ? 0 : ", ""))
        found = self.explanation("Failed on test 3: it stops at empty.")
        self.assertRegex(found["input"], r"^t = Tank\(\d+\)\nt\.drain\(\d\)\nt\.level\(\)\n$")
        page.wait_for_text("#explanation", "t.level() should return 0")
