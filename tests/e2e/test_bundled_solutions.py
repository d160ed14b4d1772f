"""Every solution in the bundled packages gets the verdict of its folder, with no language chosen."""

from harness import BUNDLED, Site, SiteTest

VERDICTS = {
    "accepted": "AC",
    "wrong_answer": "WA",
    "time_limit_exceeded": "TLE",
    "run_time_error": "RTE",
}


class BundledSolutions(SiteTest):
    def check_package(self, problem):
        accepted_as = set()
        rejected = 0
        for file in sorted((BUNDLED / problem / "submissions").glob("*/*.cpp")):
            with self.subTest(f"{file.parent.name}/{file.name}"):
                accepted = file.parent.name == "accepted"
                result = self.site.json("judge", problem, file, status=0 if accepted else 1)
                self.assertEqual(result["verdict"], VERDICTS[file.parent.name])
                if accepted:
                    accepted_as.add(result["language"])
                else:
                    rejected += 1
        self.assertEqual(accepted_as, {"cpp20", "cpp98"})
        self.assertGreaterEqual(rejected, 10)

    def test_nightmare(self):
        self.check_package("nightmare")

    def test_pushbox(self):
        self.check_package("pushbox")

    def test_each_installation_has_some_tests_of_its_own(self):
        other = Site()
        self.addCleanup(other.close)
        for problem in ("nightmare", "pushbox"):
            names = [test["name"] for test in self.site.json("test", "list", problem)]
            shown = [[site.run("test", "show", problem, name).stdout for name in names] for site in (self.site, other)]
            differing = sum(ours != theirs for ours, theirs in zip(*shown))
            self.assertTrue(0 < differing < len(names), differing)
