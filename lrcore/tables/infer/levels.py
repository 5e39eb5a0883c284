"""The few different values of a column, each with all the ways in which it is spelled."""

import re
from collections import Counter
from collections.abc import Sequence
from dataclasses import replace

import numpy as np
import pandas as pd
from numpy.typing import NDArray

from lrcore.messages import Message
from lrcore.tables.cells import cell_text
from lrcore.tables.column import BLANK, GAP, MOST_LEVELS, Column, Overrule
from lrcore.tables.infer.spellings import CROSSES, NO, YES, normalise, synonyms

_GENOTYPE = re.compile(r"(?:([a-z])/?\1 ?)+")


def with_levels(column: Column, overrule: Overrule) -> Column:
    """A column with too many different values gets none. Beside a single value, the blank is a level too."""
    column = _of_words(column, overrule) if column.numbers is None else _of_numbers(column)
    return column.keeping_gaps(BLANK) if len(column.levels) == 1 else column


def _of_numbers(column: Column) -> Column:
    rows, distinct = pd.factorize(column.measurements(), sort=True)
    if len(distinct) > MOST_LEVELS:
        return replace(column, is_number=True)
    levels, codes = _commonest_first(list(map(cell_text, distinct)), rows)
    spellings = {level: code for code, level in enumerate(levels)}
    # Zeros and ones stand for no and yes.
    if is_yes_no := set(levels) in ({"0", "1"}, {"1"}):
        spellings |= {word: spellings[digit] for digit in levels for word in (YES if digit == "1" else NO)}
    spellings |= {
        normalise(label): spellings[code] for code, label in column.labels.items() if code in spellings
    }
    return replace(column, is_number=not is_yes_no, levels=levels, codes=codes, spellings=spellings)


def _of_words(column: Column, overrule: Overrule) -> Column:
    rows, distinct = pd.factorize(column.cells)
    if len(distinct) > 4 * MOST_LEVELS:
        return column
    counts = Counter(dict(zip(distinct, np.bincount(rows[rows != GAP]).tolist(), strict=True)))
    spelled: Counter[str] = Counter()
    for cell, count in counts.items():
        spelled[normalise(cell)] += count
    usual = synonyms(spelled, column.cells.hasnans)
    answers = {cell: usual.get(word := normalise(cell), word) for cell in counts}
    apart = [] if overrule.kind else _told_apart_by_case(counts, column.cells.hasnans)
    answers |= {cell: cell for cell in (counts if overrule.kind == "as-written" else apart)}
    # A level is named by its commonest spelling, which comes last here and so prevails.
    names = {answers[cell]: cell for cell, _ in reversed(counts.most_common())}
    if len(names) > MOST_LEVELS:
        return column
    listed = sorted(names.values())
    places = np.array([*(listed.index(names[answers[cell]]) for cell in distinct), GAP])
    levels, codes = _commonest_first(listed, places[rows])
    spellings = {answers[level]: code for code, level in enumerate(levels)}
    spellings = {word: spellings[answer] for word, answer in usual.items() if answer in spellings} | spellings
    # A value of an SPSS or Stata file goes by its code too.
    labels = {code: normalise(label) for code, label in column.labels.items()}
    spellings = {code: spellings[label] for code, label in labels.items() if label in spellings} | spellings
    notes = [Message("values.case_matters", column=column.name, cells=apart[:5])] if apart else []
    if joined := next((cell for cell, _ in counts.most_common() if cell not in levels), None):
        notes.append(Message("values.joined", column=column.name, cell=joined, level=names[answers[joined]]))
    return replace(column, levels=levels, codes=codes, spellings=spellings, notes=(*column.notes, *notes))


def _told_apart_by_case(counts: Counter[str], has_blanks: bool) -> list[str]:
    """Letter case is the meaning in genotypes (AA, Aa, aa), and where nothing else varies (mW, MW)."""
    apart: list[str] = []
    for word in dict.fromkeys(map(str.lower, counts)):
        cells = [cell for cell, _ in counts.most_common() if cell.lower() == word]
        is_slip = counts[cells[0]] > 0.95 * sum(counts[cell] for cell in cells)
        is_all = len(cells) == len(counts) and not has_blanks and word not in YES + NO + CROSSES
        if not is_slip and (is_all or (len(cells) > 2 and _GENOTYPE.fullmatch(word))):
            apart += cells
    return apart


def _commonest_first(
    levels: Sequence[str], rows: NDArray[np.intp]
) -> tuple[tuple[str, ...], NDArray[np.int8]]:
    """`rows` has each row's place in `levels`, or GAP. Returns both in the new order."""
    order = np.argsort(-np.bincount(rows[rows != GAP]), kind="stable")
    return tuple(levels[place] for place in order), np.append(np.argsort(order), GAP).astype(np.int8)[rows]
