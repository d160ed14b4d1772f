"""Every page of a site in use, at a phone's width, in both themes and all languages."""

import itertools
import re
import subprocess
import sys

from browser import BrowserTest
from contests import feed
from harness import BINARY, BUNDLED, solution, wait_for
from peers import AXE

PHONE, DESK = 360, 1280
LANGUAGES = ("en", "zh-CN", "zh-TW")
THEMES = ("light", "dark")
LONG_NAME = "Maximiliana_Featherstonehaugh_of_the_Upper_Sixth"

PAGES = {
    None: ["/login", "/register", "/", "/contests", "/nowhere"],
    "mei": [
        *("/", "/account", "/problems", "/problems/nightmare", "/problems/pushbox", "/submissions"),
        *(f"/submissions/{number}" for number in range(1, 5)),
        *("/submissions/2/watch?step=30", "/submissions/2/watch?step=30&projector=1"),
        *("/classes", "/classes/3A", "/classes/3A/students/mei", "/homework/loops", "/homework/loops/clarifications"),
        *(f"/contests/week{page}" for page in ("", "/scoreboard", "/scoreboard?projector=1", "/clarifications")),
        *("/contests/next", "/contests/old", "/contests/old/scoreboard", "/contests/old/reveal", "/contests/old/review"),
        *("/teams", "/upsolving", "/homework/steps", "/invitations"),
    ],
    "coach": [
        *(f"/admin{page}" for page in ("", "/actions", "/backups", "/users", "/problems", "/rejudges", "/rejudges/1", "/submissions/2")),
        *("/admin/problems/nightmare", "/admin/problems/nightmare/harden", "/admin/problems/nightmare/explanations"),
        *("/admin/problems/nightmare/history", "/admin/problems/pushbox/delete", "/problems/nightmare/editorial"),
        *(f"/admin/contests{page}" for page in ("", "/new", "/import", "/week/edit", "/week/copy", "/week/manage")),
        *(f"/contests/week{page}" for page in ("/scoreboard", "/clarifications", "/review", "/help", "/grades", "/students/mei")),
        *("/admin/users/mei", "/classes", *(f"/classes/3A{page}" for page in ("", "/members", "/grades", "/platform", "/homework"))),
        *("/submissions/2", "/submissions/2/changes", *(f"/similarity/{page}" for page in ("problem/pushbox", "contest/week", "pair/1/2"))),
        *(f"/homework/loops{page}" for page in ("/grades", "/students/mei", "/edit", "/help", "/clarifications")),
        *(f"/homework/loops{page}" for page in ("/marking", "/marking/mei", "/release")),
        *("/classes/3A/end", "/classes/3A/end/delete"),
        *("/teams", "/teams/red", "/classes/3A/ladder", "/homework/steps/ladder", "/homework/steps/grades"),
    ],
}
# Streams, files, redirects and the APIs.
NO_PAGE = re.compile(
    r"^/(api|static|drawings|team|healthz|metrics|preferences|login/school)|(events|news|source|statement|input|answer|submit|run|counterexample)$"
    r"|\.\w+$|/(files|attachments|samples|inputs)/"
)
# Only these depend on the theme.
COLOUR_RULES = {"runOnly": ["color-contrast", "link-in-text-block"]}
RUN_AXE = """const [options, done] = arguments;
document.getAnimations().filter(animation => animation instanceof CSSTransition).forEach(transition => transition.finish());
axe.run({resultTypes: ["violations"], ...options}).then(({violations}) =>
    done(violations.flatMap(rule => rule.nodes.map(node => [rule.impact, rule.id, node.target.join(" ")]))));"""


class EveryPage(BrowserTest):
    maxDiff = None

    @classmethod
    def setUpClass(cls):
        super().setUpClass()
        site = cls.site
        site.add_user("coach", admin=True)
        site.run("problem", "edit", "nightmare", "--tags", f"search,{LONG_NAME[:40]}", "--difficulty", "4", "--editorial", "-", stdin="Search by *steps*.")
        mei, other = site.add_user("mei"), site.add_user(LONG_NAME)
        site.run("class", "create", "3A")
        site.run("class", "add", "3A", "mei", LONG_NAME)
        site.run("homework", "create", "loops", "--class", "3A", "--problems", "nightmare:2,pushbox", "--due", "+7d", "--hand-share", "20", "--description", "# Loops\n\nRead *chapter 3*.")
        site.run("ladder", "create", "steps", "--class", "3A", "--problems", "Search: nightmare; Boxes: pushbox", "--description", "In *order*.")
        site.run("team", "create", "red", "--members", f"mei,{LONG_NAME}")
        site.run("team", "allow", "3A", "3")
        wrong = sorted((BUNDLED / "nightmare/submissions/wrong_answer").glob("*.cpp"))[0]
        for source in (solution("nightmare"), wrong, "int main() { return undeclared; }", "int main() { *(volatile int*)0 = 0; }"):
            path = f"/api/v1/submissions/{cls.server.submit(mei, 'nightmare', source)}"
            wait_for(lambda: cls.server.api(path, mei)[1].get("explanation_status", "pending") != "pending")

        for contest, start in (("week", "now"), ("next", "+7d")):
            settings = ("--start", start, "--duration", "3h", "--freeze", "3h", "--problems", "pushbox")
            site.run("contest", "create", contest, "--title", f"Practice 周赛 {contest}", *settings)
        cls.server.judge(mei, "pushbox", solution("pushbox", "accepted/reference.cpp"))
        cls.server.judge(other, "pushbox", "int main() {}")
        cls.server.api("/api/contests/week/clarifications", mei, {"text": "May a box leave a hole again?"})
        site.run("contest", "announce", "week", "Ten minutes are left.")
        site.run("contest", "import", "-", "--id", "old", stdin=feed(["Red", LONG_NAME], [(0, "A", 5), (1, "A", 70), (1, "B", 250)]))
        site.run("rejudge", "--submission", "1")

    def visits(self, looks):
        """Opens each page with each width, language and theme, and yields what is on the screen."""
        browser = self.browser
        self.expected_errors.append("/nowhere")
        for viewer, paths in PAGES.items():
            browser.driver.delete_all_cookies()
            if viewer:
                browser.log_in(viewer)
            if viewer == "coach":
                browser.open("/admin/problems/nightmare")
                browser.follow("#verify")
                paths = [browser.path, *paths]
            for width, language, theme in looks:
                screen = {"width": width, "height": 800, "deviceScaleFactor": 1, "mobile": False}
                browser.driver.execute_cdp_cmd("Emulation.setDeviceMetricsOverride", screen)
                browser.open(f"/preferences?language={language}&theme={theme}")
                for path in paths:
                    browser.open(path)
                    yield f"{path} {viewer} {width} {language} {theme}"

    def test_the_list_has_every_page(self):
        routes = subprocess.run([BINARY.parent / "tests/list_routes"], capture_output=True, text=True, check=True).stdout
        visited = [*itertools.chain(*PAGES.values()), "/admin/jobs/key"]
        patterns = [pattern for pattern in re.findall(r"^GET (.*)", routes, re.M) if not NO_PAGE.search(pattern)]
        self.assertEqual([p for p in patterns if not any(re.fullmatch(re.sub(r"\{\w+\}", "[^/]+", p), path.partition("?")[0]) for path in visited)], [])

    def test_no_page_is_wider_than_a_phone(self):
        overflow = "return document.documentElement.scrollWidth - document.documentElement.clientWidth"
        looks = [(PHONE, language, THEMES[number % 2]) for number, language in enumerate(LANGUAGES)]
        self.assertEqual([visit for visit in self.visits(looks) if self.browser.script(overflow) > 0], [])

    def test_axe_finds_nothing(self):
        axe = AXE.read_text()
        findings = {}
        looks = [*itertools.product([PHONE], LANGUAGES, ["auto"]), (DESK, "en", "auto")]
        for count, visit in enumerate(self.visits(looks), 1):
            self.browser.script(axe)
            for theme, options in (("dark", COLOUR_RULES), ("light", {})):
                self.browser.driver.execute_cdp_cmd("Emulation.setEmulatedMedia", {"features": [{"name": "prefers-color-scheme", "value": theme}]})
                for impact, rule, element in self.browser.driver.execute_async_script(RUN_AXE, options):
                    findings.setdefault(f"{impact} {rule} {visit.split()[0]} {element}", f"{visit} {theme}")
        print(f"axe-core {self.browser.script('return axe.version')}: {len(findings)} findings in {count} visits, each in both themes", file=sys.stderr)
        self.assertFalse(bool(findings), "\n".join(f"{finding} ({visit})" for finding, visit in sorted(findings.items())))
