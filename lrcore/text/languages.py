"""Whether a text is Chinese, English or neither: by its script and, in Latin letters, by its commonest words.

A general detector needs more than the two or three words of many reviews, and tells a hundred languages
apart where three answers are enough.
"""

import re
from collections.abc import Sequence

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc
from numpy.typing import NDArray

CHINESE, ENGLISH, FOREIGN = range(3)  # A text without letters, such as an emoji, counts as Chinese.
_OTHER_SCRIPT = r"[^\P{L}\p{Han}\p{Latin}\p{Common}]"  # a letter of one
_LEAST_OF_A_SCRIPT = 0.1  # letters to each Chinese character, as in Japanese that is mostly kanji
_MUCH_JAPANESE = 0.2
_ONLY_CHINESE = re.compile("[的了很太就也是]|好用|不錯")
_MANY_WORDS = 7
_MANY_TEXTS, _HARDLY_ENGLISH = 5, 0.1  # different ones; of brief English ones, most have a listed word
_LEAST_ENGLISH = 0.15  # of a text's words; in English prose about half are on the list

# Neither list holds a word that is common on both sides, such as "a", "no", "me", "in" or "die".
_ENGLISH_WORDS = """
the and it its this that these those to of for with without from at on by but not very too you your my our we
they them their she his her are were be been have has had does did doesn didn don isn wasn can could would
should just really only all any some more most much than then when what which who why how there here after
before again never ever always still about out up off if or because get got use used using work works worked
working love loved loves like liked great good bad best better worst poor nice easy awesome amazing awful well
buy bought money time one first new thanks thank quality product item arrived delivery shipping price sound
happy disappointed broke broken recommend fast slow small cheap room stay staff clean dirty food game perfect
junk useless garbage trash waste scam defective returned refund overpriced flimsy okay fantastic stars
"""
_FOREIGN_WORDS = """
el la los las del que una muy pero por para con es está esta este lo se su mi como bien bueno buena malo mala
de en un y producto calidad gracias nada todo llegó não nao muito com uma bom boa ótimo otimo produto chegou
gostei recomendo mas um le les des du et est très tres pas je une ce pour avec qui mais il bon produit au der
das und ist nicht sehr ich ein eine mit zu auf gut aber für ware leider schnell che di non molto è sono ottimo
prodotto questo het een niet van ik zeer goed maar och att är inte det og ikke nie jest się bardzo polecam bir
ve çok bu için ürün güzel yang dan tidak tak saya sangat untuk dengan ini itu barang bagus banget sudah udah
sesuai terima kasih lagi baru beli mantap sekali cepat tapi juga gak ga nya kurang jelek ang ng sa mga ko ako
naman lang po salamat hindi maganda na và không rất hàng là của được tốt bahut hai nahi nhi bhi acha accha
bekar kharab bilkul paisa
"""


def languages(texts: Sequence[str]) -> NDArray[np.int8]:
    """A text of a few words that could be in any language takes that of most others in Latin letters."""
    found, cells = np.full(len(texts), CHINESE, np.int8), pa.array(texts, pa.large_string())
    # Most texts are plainly Chinese: three bytes to a character, and no other script but Latin.
    is_narrow = np.asarray(pc.binary_length(cells)) < 2 * np.asarray(pc.utf8_length(cells))
    is_unusual = pc.match_substring_regex(cells, rf"{_OTHER_SCRIPT}|^\P{{Han}}*$")
    rows = np.flatnonzero(is_narrow | np.asarray(is_unusual))
    if not len(rows):
        return found
    cells = pc.utf8_lower(pc.replace_substring_regex(cells.take(rows), r"https?://[!-~]+", " "))

    def count(pattern: str) -> NDArray[np.int64]:
        return np.asarray(pc.count_substring_regex(cells, pattern), np.int64)

    # Letters of other scripts also make faces, such as (ノ´▽`)ノ, but seldom two in a row.
    han, words, other = count(r"\p{Han}"), count(r"\p{Latin}+"), count(_OTHER_SCRIPT)
    is_written = count(rf"{_OTHER_SCRIPT}\p{{M}}*{_OTHER_SCRIPT}|\p{{Han}}[^\P{{Hiragana}}の]") > 0
    is_other = is_written & (_LEAST_OF_A_SCRIPT * han < other) & (other >= words)
    is_latin = ~is_other & (words > 2 * han)
    english, foreign = (_hits(cells, each) for each in (_ENGLISH_WORDS, _FOREIGN_WORDS))
    foreign = np.maximum(foreign, count(r"\p{Latin}*[^\P{Latin}a-zａ-ｚ]\p{Latin}*"))
    is_english = is_latin & (english > foreign) & (english >= _LEAST_ENGLISH * words)
    is_foreign = is_latin & ((foreign > english) | ((words >= _MANY_WORDS) & (english == 0)))
    # Even reviews of one word are not English if they fill the file and next to none is on the list.
    is_unlisted = (
        is_latin.sum() >= len(texts) / 4
        and len(cells.filter(is_latin).unique()) >= _MANY_TEXTS
        and np.mean(english[is_latin] > 0) < _HARDLY_ENGLISH
    )
    if is_unlisted or is_foreign.sum() > is_english.sum():
        is_foreign = is_latin & ~is_english
    else:
        is_foreign &= words > 1
    found[rows[is_latin]] = ENGLISH
    found[rows[is_other | is_foreign]] = FOREIGN
    if np.count_nonzero(is_other & (count(r"\p{Hiragana}") > 0)) >= _MUCH_JAPANESE * len(texts):
        chinese = np.flatnonzero(found == CHINESE).tolist()
        found[[row for row in chinese if _may_be_kanji(texts[row])]] = FOREIGN
    return found


def _may_be_kanji(text: str) -> bool:
    """Such as 品質最悪. Japan's character set lacks the simplified characters."""
    return (
        bool(text)
        and text.encode("cp932", "ignore").decode("cp932") == text
        and not _ONLY_CHINESE.search(text)
    )


def _hits(cells: pa.Array, listed: str) -> NDArray[np.int64]:
    words = pc.split_pattern_regex(cells, r"\P{Latin}+")
    is_listed = pc.is_in(pc.list_flatten(words), pa.array(listed.split(), pa.large_string()))
    return np.bincount(pc.list_parent_indices(words).filter(is_listed), minlength=len(cells))
