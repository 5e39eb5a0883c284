import re
from itertools import pairwise
from urllib.parse import unquote, urlsplit

import pytest

from lrcore.i18n import AREAS, LANGUAGES, catalogue
from lrcore.paths import DOCS, ROOT
from lrcore.ui.manual import GUIDES, MARKDOWN, anchor, as_html, page_names

FILES = sorted([*ROOT.glob("*.md"), *DOCS.glob("*.md")])


def parsed(path):
    return MARKDOWN.parse(path.read_text(encoding="utf-8"))


def targets(path):
    """The file and the anchor of each picture, and of each link that stays in the project."""
    for child in (child for token in parsed(path) for child in token.children or ()):
        if (link := child.attrs.get("href") or child.attrs.get("src")) and not urlsplit(link).scheme:
            file, _, fragment = unquote(link).partition("#")
            yield (path.parent / file).resolve() if file else path, fragment


def anchors(path):
    return {anchor(text.content) for tag, text in pairwise(parsed(path)) if tag.type == "heading_open"}


@pytest.mark.parametrize("path", FILES, ids=lambda path: path.name)
def test_every_link_and_picture_exists(path):
    broken = [
        f"{file.name}#{fragment}"
        for file, fragment in set(targets(path))
        if not file.exists() or (fragment and fragment not in anchors(file))
    ]
    assert broken == []


def test_every_picture_is_used():
    assert set(DOCS.glob("pictures/*")) <= {file for path in FILES for file, _ in targets(path)}


@pytest.mark.parametrize("lang", LANGUAGES)
def test_the_manual_needs_only_what_is_installed(lang):
    for name in page_names():
        html = as_html(name, lang)
        assert set(re.findall(r'<img src="(.{27})', html)) <= {"data:image/png;base64,iVBOR"}, name
        assert not re.search(r'href="(?!https://|#|\?page=)', html), name


@pytest.mark.parametrize("lang", LANGUAGES)
@pytest.mark.parametrize("guide", GUIDES.values())
def test_a_guide_calls_each_control_what_the_page_calls_it(guide, lang):
    on_pages = [entry[lang] for area in AREAS for entry in catalogue(area).values()]
    on_pages += ["PNG", "SVG", "GIF", "Word"]
    names = " → ".join(re.findall("<strong>(.*?)</strong>", as_html(guide, lang), re.DOTALL))
    assert [
        name
        for name in names.replace("\n", " ").split(" → ")
        if not any(label.startswith(name) for label in on_pages)
    ] == []


def test_links_keep_the_language():
    assert 'href="?page=projects&amp;lang=zh' in as_html(GUIDES["analyst"], "zh")


@pytest.mark.parametrize(
    ("asked", "lang", "heading"),
    [
        ("guide-student", "zh", "论文写作指南"),
        ("projects", "zh", "Projects"),
        ("../README", "en", "A guide for lecturers"),
    ],
)
def test_the_help_page_shows_a_page_of_the_manual(run_page, asked, lang, heading):
    app = run_page("help", lang, query={"page": asked})
    assert any(f">{heading}</h1>" in each.proto.body for each in app.get("html"))
