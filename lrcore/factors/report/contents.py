"""Everything that the page and the documents show of one answer."""

from dataclasses import dataclass
from functools import cached_property

from lrcore.factors.answer import Results
from lrcore.factors.interaction import Interaction
from lrcore.factors.paper.baseline import Described, baseline
from lrcore.factors.paper.validation import LevelValidation, SecondTable, Validation
from lrcore.factors.report import sentences
from lrcore.factors.scoring import ScoredTable
from lrcore.i18n import Translator
from lrcore.tables.table import Table


@dataclass(frozen=True, eq=False)
class Contents:
    table: Table
    answer: Results
    per_sd: bool = False
    threshold: float = 0.5
    interaction: Interaction | None = None
    scored: ScoredTable | None = None
    equation: int = 0  # whose event the ROC curve is about
    # It takes a while, so it is made only where it is shown.
    validation: Validation | LevelValidation | None = None
    second: SecondTable | None = None  # the scored table, if it has outcomes

    @cached_property
    def baseline(self) -> list[Described]:
        return baseline(self.answer.candidates.design)

    def alerts(self, t: Translator) -> list[str]:
        return [sentences.say(each.message, t) for each in (*self.answer.decisions, *self.answer.warnings)]

    def notes(self, t: Translator) -> list[str]:
        """How the table was read, and what was left out."""
        reading = (*self.table.notes, *self.answer.reading_notes)
        return [*map(t.message, reading), *sentences.omissions(self.answer, t)]
