"""The short form of the fault test; the benchmark runs it in full."""

import unittest

import chaos


class Faults(unittest.TestCase):
    def test_no_submission_is_lost_stuck_or_misjudged(self):
        outcome = chaos.run(seed=7, kills=12, submissions=60)
        self.assertEqual((outcome.acknowledged, outcome.faults), (60, 0), outcome)
        self.assertGreater(outcome.kills_while_judging, 0)


if __name__ == "__main__":
    unittest.main()
