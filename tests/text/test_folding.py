import hashlib

import pytest

from lrcore.text.folding import fold, fold_table


def test_the_table_that_stored_models_depend_on_never_changes():
    digest = hashlib.sha256(fold_table().astype("<u4").tobytes()).hexdigest()
    assert digest == "7701eec5bb6ab5eb9cba2a1dcec1db6579e5d52d0ff434e63132233fe7733a46"


@pytest.mark.parametrize(
    ("written", "plain"),
    [("用了两天就坏了", "用了两天就坏了"), ("用了兩天就壞了", "用了两天就坏了"), ("ＧＯＯＤ　１", "good 1")],
)
def test_folding(written, plain):
    assert fold(written) == plain
