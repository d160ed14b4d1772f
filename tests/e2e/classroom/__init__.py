"""Twenty ordinary exercises with typical mistakes, all written by a model. A test runs a few, a benchmark all."""

from . import first_term, second_term
from .exercise import Exercise

EXERCISES: dict[str, Exercise] = {each.name: each for each in first_term.EXERCISES + second_term.EXERCISES}
