"""What a first-year student meets in a class with homework, a ladder and exams, and what her teacher sees of it."""

import html
import re
import unittest
from datetime import date, timedelta

from browser import Browser
from client import Client
from contests import ADD, ADD_POSITIVES, MULTIPLY, import_problems, import_thirds
from forms import crawl
from harness import SiteTest, wait_for

JARGON = {
    "a contest's rules by their initials": r"\b(?:I?OI|ICPC)\b",
    "a verdict's code": r"\b(?:AC|WA|TLE|MLE|OLE|RTE|CE|JE)\b",
    "a contestant's word": r"[Uu]psolve\b|Entrants only|Clarifications",
    "days by their initial": r"\d d\b",
    "a binary unit": r"\b[KMG]iB\b",
    "a bare score": r"(?<![\d.])\d+\.\d\d(?!\d| ?%| of \d| points| / \d| 分)",
    "a date for machines": r"\d{4}-\d\d-\d\d|UTC|\d\d:\d\d:\d\d",
}
DESCRIPTION = "Read **chapter 3** first. <script>alert(1)</script>"


def words_in(markup: str) -> str:
    # A running clock keeps its seconds, and a board's head says what its cells are out of.
    markup = re.sub(r'<(pre|textarea)\b.*?</\1>|<span class="clock-reading".*?</span>|<tbody id="rows-.*?</tbody>', " ", markup, flags=re.S)
    return " ".join(html.unescape(re.sub(r"<[^>]*>", " ", markup)).split())


def sections_of(client: Client) -> dict[str, str]:
    found = re.findall(r'<section class="stack agenda" id="([^"]*)".*?</h2>(.*?)</section>', client.get("/").text, re.S)
    return {name.removeprefix("homework-"): markup for name, markup in found}


def titles_in(markup: str) -> list[str]:
    return [words_in(title) for title in re.findall(r"<h2>(.*?)</h2>", markup)]


class Course(SiteTest):
    maxDiff = None

    @classmethod
    def setUpClass(cls) -> None:
        super().setUpClass()
        site = cls.site
        site.environment["TZ"] = "UTC"
        import_problems(site)
        for problem in ("thirds", "examined", "blind", "older"):
            import_thirds(site, problem)
        cls.tokens = {name: site.add_user(name) for name in ("ann", "bob", "cat", "dan", "wang", "solo")}
        site.run("class", "create", "CS1")
        site.run("class", "add", "CS1", "ann", "bob", "cat", "dan")
        site.run("class", "add", "CS1", "wang", "--role", "teacher")
        for name, problems, *options in (
            ("loops", "sum,thirds,pushbox", "--due", "+2d", "--description", DESCRIPTION),
            ("extended", "nightmare", "--due", "+1d"),
            ("withheld", "blind,nightmare", "--due", "+5d", "--feedback", "samples"),
            ("products", "product", "--due", "+9d"),
            ("spared", "pushbox", "--due", "+3d"),
            ("overdue", "thirds,nightmare", "--due", "+1d", "--late-until", "+4d", "--late-penalty", "20"),
            ("past", "older", "--due", "+1d"),
            ("marked", "product", "--due", "+1d", "--hand-share", "40"),
            ("coming", "sum", "--start", "+20d", "--due", "+25d"),
        ):
            site.run("homework", "create", name, "--class", "CS1", "--problems", problems, *options)
        site.run("ladder", "create", "steps", "--class", "CS1", "--problems", "Basics: sum; Search: nightmare")
        exam = ("--classes", "CS1", "--duration", "3h", "--rules", "oi", "--exam")
        site.run("contest", "create", "midterm", "--start", "+3d", "--problems", "sum", *exam)
        site.run("contest", "create", "quiz", "--start", "now", "--problems", "examined", "--publish-board", *exam)
        cls.server = site.serve()
        cls.ann, cls.wang = Client(cls.server, "ann"), Client(cls.server, "wang")
        cls.send("ann", "examined", ADD_POSITIVES)
        cls.home_in_exam = cls.ann.get("/").text + cls.ann.get("/homework/loops").text
        site.run("contest", "end", "quiz")
        for problem in ("sum", "thirds", "blind", "older"):
            cls.send("ann", problem, ADD_POSITIVES)
        cls.send("ann", "product", MULTIPLY)
        cls.send("bob", "older", ADD)
        for name in ("overdue", "past", "marked"):
            site.run("homework", "edit", name, "--due", "now")
        site.run("homework", "extend", "extended", "ann", "--due", "+7d")
        site.run("homework", "excuse", "spared", "ann")
        site.run("homework", "excuse", "past", "dan")

    @classmethod
    def send(cls, name: str, problem: str, source: str) -> None:
        cls.server.judge(cls.tokens[name], problem, source, language="python3")

    def test_her_home_is_what_is_due_by_her_own_deadlines(self) -> None:
        home = sections_of(self.ann)
        self.assertEqual(
            {name: titles_in(home[name]) for name in ("due", "late", "ladders", "done")},
            {"due": ["loops", "midterm", "withheld", "extended"], "late": ["overdue"], "ladders": ["steps"], "done": ["spared", "products"]},
        )
        self.assertEqual(titles_in(sections_of(Client(self.server, "bob"))["due"])[:2], ["extended", "loops"])
        loops, withheld, _ = home["due"].split("<article")[1:]
        self.assertIn("55.56 of 100 so far Read chapter 3 first. <script>alert(1)</script> 2 of 3 to do", words_in(loops))
        self.assertIn('next-problem" href="/problems/thirds?contest=loops"', loops)
        self.assertIn("1 of 2 to do", words_in(withheld))
        self.assertNotIn("of 100", withheld)
        self.assertEqual(words_in(home["recent-grades"]), "marked mark to come past 66.67 of 100 quiz 66.67 of 100")
        self.assertNotIn("coming", self.ann.get("/").text)
        self.assertEqual(titles_in(self.ann.get("/classes/CS1").text)[-1], "steps")
        self.assertIn("Was due", words_in(self.ann.get("/problems/thirds?contest=overdue").text))

    def test_her_own_sitting_counts_and_an_archived_class_is_out_of_the_way(self) -> None:
        site = self.site
        site.add_user("eve")
        site.run("class", "create", "CS0")
        site.run("class", "add", "CS0", "eve")
        site.run("homework", "create", "week", "--class", "CS0", "--problems", "sum", "--due", "+20d")
        site.run("contest", "create", "final", "--classes", "CS0", "--start", "+10d", "--duration", "2h", "--problems", "sum", "--exam")
        eve = Client(self.server, "eve")
        self.assertEqual(titles_in(sections_of(eve)["due"]), ["final", "week"])
        site.run("class", "add", "CS1", "eve", "--role", "assistant")
        self.assertIn("final CS0", words_in(sections_of(eve)["due"]))
        site.run("class", "remove", "CS1", "eve")
        day = date.today() + timedelta(30)
        site.run("contest", "sitting", "final", "eve", "--start", f"{day} 09:00")
        self.assertRegex(words_in(sections_of(eve)["due"]), f"^week .* final {day:%A} {day.day} {day:%B}( {day.year})? at 09:00 2 h")
        site.run("contest", "delete", "final")
        site.run("class", "archive", "CS0")
        self.assertEqual(sections_of(eve), {})
        site.run("class", "add", "CS1", "eve", "--role", "assistant")
        self.assertNotRegex(words_in(eve.get("/").text), "CS0|week")

    def test_an_exam_closes_descriptions_and_the_way_to_other_problems(self) -> None:
        self.assertIn("quiz", self.home_in_exam)
        self.assertNotRegex(self.home_in_exam, "chapter 3|next-problem|66.67")

    def test_the_list_of_problems_keeps_its_addresses(self) -> None:
        self.assertIn('href="/problems"', self.ann.get("/").text)
        visitor, solo = Client(self.server), Client(self.server, "solo")
        for client, address in ((self.ann, "/problems"), (self.ann, "/?q=times"), (visitor, "/"), (solo, "/")):
            self.assertIn('class="row-title" href="/problems/product"', client.get(address).text)

    def test_she_meets_no_jargon(self) -> None:
        for language in ("en", "zh-CN"):
            client = Client(self.server, "ann", {"Accept-Language": language})
            addresses = {page.address for page in crawl(client) if not page.address.endswith("/source")}
            addresses |= {f"/submissions/{number}" for number in range(1, 7)} | {"/homework/past", "/homework/steps"}
            self.assertLessEqual({"/classes/CS1/students/ann", "/contests/quiz/scoreboard", "/contests/quiz/review"}, addresses)
            found = {
                (kind, word, address)
                for address in addresses
                for words in [words_in(client.get(address).text)]
                for kind, pattern in JARGON.items()
                for word in re.findall(pattern, words)
            }
            self.assertEqual(found, set())

    def test_a_grade_reads_the_same_everywhere(self) -> None:
        for address in ("/", "/classes/CS1", "/homework/past", "/classes/CS1/students/ann", "/submissions?contest=past", "/contests/quiz"):
            self.assertIn("66.67 of 100", words_in(self.ann.get(address).text), address)
        # The tests' 60 of "marked" would read as a poor grade, before its mark has come.
        for address in ("/", "/classes/CS1", "/homework/marked", "/classes/CS1/students/ann"):
            words = words_in(self.ann.get(address).text)
            self.assertIn("to come", words, address)
            self.assertNotIn("60 of 100", words, address)

    def test_limits_are_plain_and_only_where_they_matter(self) -> None:
        self.assertIn("Time limit 2 seconds Submit", words_in(self.ann.get("/problems/thirds").text))
        self.assertIn("Time limit 1 second Memory limit 64 MB", words_in(self.ann.get("/problems/nightmare").text))
        self.assertIn("Memory limit 2 GB", words_in(Client(self.server, "solo").get("/problems/thirds").text))

    def test_the_teacher_sees_how_far_each_homework_has_come(self) -> None:
        cards = {titles_in(card)[0]: words_in("<" + card) for card in self.wang.get("/classes/CS1").text.split("<article")[1:]}
        self.assertIn("Done 1 of 3 Started 1 Not started 1 Average 55.56 of 100", cards["past"])
        self.assertIn("Done 0 of 4 Started 1 Not started 3 Average so far 13.89 of 100", cards["loops"])
        self.assertIn("Average from the tests 25 of 100 Left to mark 1", cards["marked"])
        self.assertIn("Progress", cards["steps"])
        self.assertNotIn("Not started", cards["coming"] + self.ann.get("/classes/CS1").text)
        self.assertNotIn("past", titles_in(sections_of(self.wang)["overseen"]))
        self.ann.post("/homework/past/clarifications", {"text": "Why?"})
        self.assertLessEqual({"past", "marked", "loops", "midterm"}, set(titles_in(sections_of(self.wang)["overseen"])))

    def test_a_description_is_copied_and_has_a_limit(self) -> None:
        self.site.run("class", "create", "CS2")
        self.assertEqual([copy["description"] for copy in self.site.json("homework", "copy", "loops", "--class", "CS2")], [DESCRIPTION])
        self.assertIn("<strong>chapter 3</strong> first. &lt;script&gt;", self.ann.get("/homework/loops").text)
        self.assertEqual(self.wang.get("/homework/loops/edit").text_areas()["description"], DESCRIPTION)
        self.assertIn("limit of 16", self.site.run("homework", "edit", "loops", "--description", "x" * 16385, status=2).stderr)

    def test_an_open_page_stays_true(self) -> None:
        browser = Browser(self.server)
        self.addCleanup(browser.close)
        browser.driver.execute_cdp_cmd("Emulation.setTimezoneOverride", {"timezoneId": "UTC"})
        browser.log_in("bob")
        first = "#homework-due time"
        self.assertRegex(browser.texts(first)[0], r"^(today|tomorrow) at \d\d:\d\d$")
        browser.script("const later = Date.now() + 864e5; Date.now = () => later; document.dispatchEvent(new Event('visibilitychange'))")
        dated = browser.texts(first)[0]
        self.assertRegex(dated, r"^\w+day \d+ \w+( \d{4})? at \d\d:\d\d$")
        browser.driver.execute_cdp_cmd("Emulation.setTimezoneOverride", {"timezoneId": "Asia/Tokyo"})
        browser.open("/")
        self.assertEqual(browser.texts(first)[0], dated + " UTC")

        browser.driver.execute_cdp_cmd("Emulation.setDeviceMetricsOverride", {"width": 375, "height": 600, "deviceScaleFactor": 1, "mobile": False})
        browser.open("/problems/pushbox?contest=loops")
        browser.script("arguments[0].scrollIntoView()", browser.find(".CodeMirror"))
        self.site.run("contest", "announce", "loops", "Mind the walls.")
        browser.script("document.dispatchEvent(new Event('visibilitychange'))")
        wait_for(lambda: browser.texts(".news-item"), "the announcement")
        top, scrolled = browser.script("return [document.querySelector('.news-item').getBoundingClientRect().top, scrollY]")
        self.assertTrue(0 <= top < 100 and scrolled > 600, (top, scrolled))
        self.assertEqual(browser.console_errors(), [])


if __name__ == "__main__":
    unittest.main()
