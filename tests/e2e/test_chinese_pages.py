"""No page or reply to a form shows English to a Chinese reader, other than what people and their programs wrote."""

import re
from html.parser import HTMLParser

from client import Client
from contests import ADD
from forms import crawl
from harness import SiteTest
from test_every_form import fill_site, odd_fields

FAILING = [
    "print(8)",
    "print()",
    "print(7, 7)",
    "[][0]",
    "import os; os.abort()",
    "import os; os.kill(os.getpid(), 11)",
    "raise SystemExit(3)",
    "while True: pass",
    "while True: print('7' * 99999)",
]
# What the tests' own people wrote, and the titles and credits of the bundled problems.
WRITTEN = re.compile(r"Adding Up|Times Tables|Old Final|Can a number be negative|Push Box|HDU Online Judge, problem|Read two numbers")
ENGLISH = re.compile(r"(?<![\w./-])[A-Za-z][a-z]*,? [a-z]{2,}(?:,? [a-z]+)*(?![\w/-])")
QUOTING = {"pre", "code", "kbd", "samp", "textarea", "x-equation"}


class Prose(HTMLParser):
    """The text of a page, less code and what is marked as another language."""

    def __init__(self, html: str) -> None:
        super().__init__()
        self.texts: list[str] = []
        self._skipped: list[str] = []
        self.feed(html)

    def handle_starttag(self, tag: str, attrs: list[tuple[str, str | None]]) -> None:
        given = {name: value or "" for name, value in attrs}
        if tag in QUOTING or tag in self._skipped or not given.get("lang", "zh").startswith("zh"):
            self._skipped.append(tag)
        for name in ("title", "aria-label", "placeholder", "data-confirm"):
            self.handle_data(given.get(name, ""))

    def handle_endtag(self, tag: str) -> None:
        if self._skipped[-1:] == [tag]:
            self._skipped.pop()

    def handle_data(self, data: str) -> None:
        if not self._skipped:
            self.texts.append(data)


def english_in(html: str) -> list[str]:
    # In an error or a remark, the lines after the first quote a compiler or a program.
    html = re.sub(r'((?:role="alert"><p>|remark">)[^<\n]*)\n[^<]*', r"\1", html)
    return [words for text in Prose(html).texts for words in ENGLISH.findall(WRITTEN.sub("", text))]


class ChinesePages(SiteTest):
    config = "[limits]\nruns_per_minute = 1000\nsubmissions_per_minute = 1000\n"
    maxDiff = None

    def test_no_english_is_left(self) -> None:
        server = self.site.serve()
        fill_site(self.site, server)
        token = self.site.run("user", "token", "coach").stdout.strip()
        numbers = [server.submit(token, "product", source, language="python3") for source in FAILING]
        found: dict[str, str] = {}
        for viewer in ("mei", "coach"):
            client = Client(server, viewer, {"Accept-Language": "zh-CN"})
            pages = list(crawl(client))
            for address in [page.address for page in pages if not page.address.endswith("/source")] + [f"/submissions/{n}" for n in numbers if server.result(token, n)]:
                found |= dict.fromkeys(english_in(client.get(address).body.decode(errors="replace")), address)
            refusable = {form.kind: form for page in pages for form in page.forms if any(each.is_text for each in form.controls)}
            for kind, form in refusable.items():
                found |= dict.fromkeys(english_in(form.send(client, odd_fields(form)).text), kind)
        run = client.post("/problems/sum/run", {"source": ADD, "language": "python3", "run": "input", "input": "x"})
        self.assertIn("未捕获的异常（退出状态 1）", run.text)
        self.assertEqual(found, {})
        untranslated = Client(server, "coach").get(f"/submissions/{numbers[3]}").text.replace('lang="en"', 'lang="zh-CN"', 1)
        self.assertIn("uncaught exception", english_in(untranslated))
        self.assertEqual(server.result(token, numbers[3])["tests"][0]["detail"], "uncaught exception (exit status 1)")
