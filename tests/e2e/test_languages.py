"""What a student gets in each language beyond a verdict: the line of a crash or an error, and a failing input."""

from browser import BrowserTest
from harness import SiteTest
from test_explain import PATIENT

# Each prints twice its input, but is wrong from 500 on and crashes on a negative number, in the line with the table.
PROGRAMS = {
    "rs": """fn main() {
    let n: i64 = std::io::stdin().lines().next().unwrap().unwrap().trim().parse().unwrap();
    let factor = vec![2, 3][if n < 0 { 9 } else { (n >= 500) as usize }];
    println!("{}", factor * n);
}
""",
    "go": """package main; import "fmt"
func main() { var n int; fmt.Scan(&n); at := 0; if n < 0 { at = 9 } else if n >= 500 { at = 1 }
    factor := []int{2, 3}[at]
    fmt.Println(factor * n)
}
""",
    "kt": """fun main() {
    val n = readLine()!!.toInt()
    val factor = intArrayOf(2, 3)[if (n < 0) 9 else if (n >= 500) 1 else 0]
    println(factor * n)
}
""",
    "cs": """class Twice { static void Main() {
    int n = int.Parse(System.Console.ReadLine());
    int factor = new[] {2, 3}[n < 0 ? 9 : n >= 500 ? 1 : 0];
    System.Console.WriteLine(factor * n);
} }
""",
    "js": """import { readFileSync } from "fs";
const n = Number(readFileSync(0, "utf8"));
const factor = [2, 3][n < 0 ? 9 : Number(n >= 500)].valueOf();
console.log(factor * n);
""",
    "pas": """const table: array [0..1] of longint = (2, 3); var n, factor: longint;
begin read(n);
  factor := table[ord(n >= 500) + 100000000 * ord(n < 0)];
  writeln(factor * n)
end.
""",
}
OWN_LANGUAGES = """[[language]]
id = "pascal"
name = "Turbo Pascal"
extensions = [".pas"]
toolchain = ["/usr/bin/fpc"]
visible = ["/etc/fpc*.cfg"]
compile = ["fpc", "-Mtp", "-dOWN", "-FE.", "-o{product}", "{main}"]
run = ["{directory}/{product}"]
"""


class Languages(SiteTest):
    config = PATIENT

    @classmethod
    def setUpClass(cls) -> None:
        super().setUpClass()
        for problem, numbers in {"large": (5, 1, 1000, 700), "signed": (5, 1, -40, -7)}.items():
            for i, number in enumerate(numbers):
                cls.site.write(f"{problem}/{i}.in", f"{number}\n")
            cls.site.write(f"{problem}/solution.py", "print(2 * int(input()))\n")
            cls.site.run("problem", "import", cls.site.folder / problem)

    def explained(self, problem: str, name: str, source: str) -> tuple[str, dict]:
        result = self.site.json("judge", problem, self.site.write(name, source), "--explain", status=1)
        return result["verdict"], result["explanation"]

    def test_a_wrong_answer_gets_a_counterexample(self) -> None:
        for extension, source in PROGRAMS.items():
            with self.subTest(extension):
                verdict, explanation = self.explained("large", f"a.{extension}", source)
                self.assertEqual((verdict, explanation["kind"]), ("WA", "counterexample"))
                self.assertGreaterEqual(int(explanation["input"]), 500)

    def test_a_crash_gets_its_line(self) -> None:
        for extension, source in PROGRAMS.items():
            with self.subTest(extension):
                verdict, explanation = self.explained("signed", f"a.{extension}", source)
                self.assertEqual((verdict, explanation.get("line")), ("RTE", 3), explanation)

    def test_a_compile_error_gets_its_line(self) -> None:
        for extension, source in PROGRAMS.items():
            with self.subTest(extension):
                verdict, explanation = self.explained("large", f"a.{extension}", source.replace("factor * n", "factor * *"))
                self.assertEqual((verdict, explanation.get("line")), ("CE", 4), explanation)

    def test_a_python_slip_is_not_taken_for_javascript(self) -> None:
        explanation = self.explained("large", "a.py", "n = int(input())\n  print(2 * n)\n")[1]
        self.assertNotIn("JavaScript", explanation["message"])

    def test_a_file_of_an_unknown_kind_is_refused(self) -> None:
        file = self.site.write("a.rb", "int main() {}")
        self.assertRegex(self.site.run("judge", "large", file, status=2).stderr, r"a\.rb.*cpp, .*rust, go")
        self.assertEqual(self.site.json("run", file, "--language", "c")["verdict"], "AC")

    def test_an_installation_keeps_its_own_entry(self) -> None:
        self.addCleanup(self.site.write, "gavel.toml", self.config)
        self.site.write("gavel.toml", f'languages = "{self.site.write("own.toml", OWN_LANGUAGES)}"\n')
        source = self.site.write("own.pas", "begin {$ifdef OWN} write('own') {$endif} end.")
        self.assertEqual(self.site.json("run", source)["stdout"], "own")


class Highlighting(BrowserTest):
    def test_the_editor_knows_the_keywords_of_each_language(self) -> None:
        self.site.add_user("mei")
        self.browser.log_in("mei")
        keywords = {"rust": "fn", "go": "func", "kotlin": "fun", "csharp": "using", "javascript": "let", "pascal": "begin"}
        for language, keyword in keywords.items():
            self.browser.open("/problems/nightmare")
            self.browser.write_source(f"{keyword} x")
            self.browser.click(f'select[name="language"] option[value="{language}"]')
            self.browser.wait_for_text(".CodeMirror .cm-keyword", keyword)
