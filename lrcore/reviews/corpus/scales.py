"""Exports are read together only if they rate on one scale."""

from collections.abc import Mapping

import numpy as np

from lrcore.messages import InputError
from lrcore.reviews.corpus.captures import Rows
from lrcore.reviews.corpus.rating_words import meaning
from lrcore.reviews.corpus.ratings import (
    FEWEST_TO_JUDGE,
    USUAL_PRAISE,
    Context,
    Scheme,
    all_complain,
    read_scheme,
)
from lrcore.sentiment.reviews import NEGATIVE, POSITIVE


def require_one_scale(ratings: Context, origins: Rows, arriving: Mapping[int, str]) -> None:
    """Refuse an export, given by its number and name, that is on another scale than those before it."""
    cells, is_known = ratings.cells.str.strip(), ~np.isin(origins, list(arriving))
    for origin, name in arriving.items():
        is_new = origins == origin
        parts = (is_known, is_new, is_known | is_new)
        known, new, both = (Context(cells[rows], ratings.texts[rows], ratings.judge) for rows in parts)
        if is_known.any() and (value := _misread_value(known, new, both)):
            raise InputError("corpus.other_scale", name=name, value=value)
        is_known = is_known | is_new


def _misread_value(known: Context, new: Context, both: Context) -> str | None:
    """A rating whose meaning would change if the two were read together."""
    ours, theirs, joint = (read_scheme(str(each.cells.name), each) for each in (known, new, both))
    may_be_ten = 4 in map(meaning, theirs.classes) and new.cells.isin(_praise(theirs)).mean() < USUAL_PRAISE
    may_be_low = joint.top == 5 and _praise(ours) and may_be_ten and len(new.cells) >= FEWEST_TO_JUDGE
    if may_be_low and _is_low_out_of_ten(theirs, new) and not _is_low_out_of_ten(ours, known):
        return _praise(theirs)[0]
    for own, context in ((theirs, new), (ours, known)):
        is_lower = own.top == 5 and (joint.top or 0) > 5
        if is_lower and (_is_low_out_of_ten(own, context) if _praise(own) else own is theirs):
            continue
        for value in (*_praise(own), *own.classes):
            meanings = {own.classes[value], joint.classes[value]}
            is_rescaled = own.top and joint.top and own.classes[value] and len(meanings) == 2
            if is_rescaled or meanings == {NEGATIVE, POSITIVE}:
                return value
    return None


def _praise(scheme: Scheme) -> list[str]:
    return [value for value, name in scheme.classes.items() if name == POSITIVE]


def _is_low_out_of_ten(scheme: Scheme, context: Context) -> bool:
    """Beside another export, fewer complaining fours will do than `read_scheme` asks for."""
    return scheme.top == 5 and all_complain([_praise(scheme)], context)
