"""A teacher writes a problem in the browser, and replaces one without losing it."""

import base64
import zipfile
from pathlib import Path

from browser import BrowserTest
from client import Client
from harness import wait_for
from problem_site import PLAIN

LARGEST = "n = int(input())\nprint(max(map(int, input().split())))\n"
FROM_ZERO = "n = int(input())\nprint(max([0, *map(int, input().split())]))\n"
DOT = base64.b64decode("iVBORw0KGgoAAAANSUhEUgAAAAEAAAABCAYAAAAfFcSJAAAADUlEQVR42mP8z8BQDwAEhQGAhKmMIQAAAABJRU5ErkJggg==")


class Writing(BrowserTest):
    @classmethod
    def setUpClass(cls) -> None:
        super().setUpClass()
        cls.site.add_user("coach", admin=True)
        cls.token = cls.site.add_user("mei")

    def archive(self, name: str, files: dict[str, str]) -> Path:
        with zipfile.ZipFile(self.site.folder / name, "w") as archive:
            for path, text in files.items():
                archive.writestr(path, text)
        return self.site.folder / name

    def type_into(self, form: str, **fields: str) -> None:
        for name, value in fields.items():
            field = self.browser.find(f'{form} [name="{name}"]')
            field.clear()
            field.send_keys(value)

    def choose(self, name: str, value: str) -> None:
        self.browser.click(f'select[name="{name}"] [value="{value}"]')

    def confirm(self, selector: str) -> None:
        self.browser.script("window.confirm = () => true")
        self.browser.follow(selector)

    def test_from_nothing_to_a_students_counterexample(self) -> None:
        page = self.browser
        student = Client(self.server, "mei")
        page.log_in("coach")
        page.open("/admin/problems")
        self.type_into("#new", title="Largest number")
        page.follow("#new button")
        self.assertEqual(page.path, "/admin/problems/largest-number")

        self.type_into("#statement", text="Print the **largest** of $n$ numbers.")
        page.find("#preview .katex")
        page.find('[name="pictures"]').send_keys(str(self.site.write("a dot.png", DOT)))
        wait_for(lambda: page.script("return document.querySelector('#preview img')?.naturalWidth"), "the picture")
        page.driver.refresh()

        self.type_into("#add-test", input="3\n1 5 2")
        page.click('#add-test [name="sample"]')
        page.follow("#add-test button.primary")
        page.wait_for_text("#tests .held", "no answer yet")
        page.wait_for_text("#statement .picture", "a dot.png")

        self.type_into("#solution", source=LARGEST.replace("(max", "(max("))
        self.choose("compiler", "python3")
        page.follow("#save")
        self.expected_errors.append("422")
        page.wait_for_text("#editor .error", "does not compile")
        self.type_into("#solution", source=LARGEST)
        page.follow("#save")
        self.assertEqual(page.texts("#tests .test-data"), ["3\n1 5 2\n", "5\n"])
        page.wait_for_text("#advice", "suggests a time limit of 1 s")

        negative = " ".join(str(-7 * number - 3) for number in range(40))
        tests = {"1.in": "1\r\n900\r\n", "2.in": f"40\n{negative}\n", "3.in": "5\n4 -1000 1000 0 7\n", "4.in": "2\n8 9\n", "4.out": "8\n"}
        page.find('[name="files"]').send_keys(str(self.archive("tests.zip", tests)))
        page.follow("#add-files button")
        page.wait_for_text("#adding", "Tests added: 3")
        page.wait_for_text("#tests .held", "Its answer is:\n8\nBut the solution prints:\n9")
        self.confirm("#tests .held .danger")
        page.follow('[formaction$="/sample"][value="added/1"]')

        page.follow("#make-tests button")
        page.wait_for_text("#adding", "Tests held back: 7")
        page.wait_for_text("#rules", "A line holds a (n times).")
        page.follow("#confirm-rules")
        self.assertEqual(page.texts("#tests .held"), [])
        made = {name: self.site.run("test", "show", "largest-number", f"added/{name}").stdout.split() for name in ("edge", "largest")}
        self.assertEqual([len(words) - int(words[0]) for words in made.values()], [1, 1])
        self.assertLessEqual(int(made["edge"][0]), 2)
        self.assertEqual(made["largest"][0], "40")

        self.assertEqual(student.get("/problems/largest-number").status, 404)
        page.follow('#publish a[href="/problems/largest-number"]')
        page.wait_for_text(".statement strong", "largest")
        page.wait_for_text(".statement", "900")
        wait_for(lambda: page.script("return document.querySelector('.statement img').naturalWidth"), "the picture")
        page.open("/admin/problems/largest-number")
        self.type_into("#settings", time_limit="1,5 s", tags="arrays")
        self.choose("compare", "lines")
        page.follow("#publish button")
        self.assertIn("1.5 s", student.get("/problems/largest-number").text)
        self.assertEqual(self.server.judge(self.token, "largest-number", LARGEST, language="python3")["verdict"], "AC")

        page.driver.delete_all_cookies()
        page.log_in("mei")
        page.follow('a.row-title[href="/problems/largest-number"]')
        self.choose("language", "python3")
        page.write_source(FROM_ZERO)
        page.follow("#submit button.primary")
        page.wait_for_text("main", "Wrong Answer")
        path = "/api/v1" + page.path
        found = wait_for(lambda: self.server.api(path, self.token)[1]["explanation"], "the explanation")
        self.assertEqual(found["kind"], "counterexample")
        count, only = map(int, found["input"].split())
        self.assertEqual((count, int(found["expected"]), found["output"].strip()), (1, only, "0"))
        page.wait_for_text("#explanation", found["input"].strip())

    def test_an_upload_asks_before_it_replaces(self) -> None:
        page = self.browser

        def upload(files: dict[str, str], name: str = "week.zip") -> None:
            page.open("/admin/problems")
            page.find('#import [name="file"]').send_keys(str(self.archive(name, files)))
            page.follow("#import button.primary")

        def listed() -> dict[str, tuple[str, int]]:
            return {item["id"]: (item["title"], item["tests"]) for item in self.site.json("problem", "list") if "week" in item["id"]}

        page.log_in("coach")
        upload(PLAIN)
        page.wait_for_text(".imported", "Sum")
        self.site.run("problem", "edit", "week", "--title", "Mine")

        upload(PLAIN | {"3.in": "1 1\n", "3.out": "2\n"}, "week (1).zip")
        page.wait_for_text(".question .changes", "New tests (1): secret/3")
        page.wait_for_text(".question .kept", "Title: Sum → Mine")
        self.assertEqual(listed(), {"week": ("Mine", 2)})
        self.site.run("problem", "edit", "week", "--time-limit", "3")
        page.follow("#replace button.primary")
        self.expected_errors.append("409")
        page.wait_for_text("#changes", "Latest revision of week")
        page.follow("main button.primary")
        self.assertEqual(listed(), {"week": ("Mine", 3)})

        upload({"statement.md": "# Product\n", "1.in": "3 4\n", "1.out": "12\n"})
        page.wait_for_text(".question", "It may be another problem")
        page.follow("#replace button.primary")
        self.assertEqual(listed(), {"week": ("Mine", 3), "week-2": ("Product", 1)})

        page.open("/admin/problems/week/history")
        self.confirm('button[value="1"]')
        page.wait_for_text("#revision-5", "Back to revision 1")
        self.assertEqual(listed()["week"], ("Sum", 2))
