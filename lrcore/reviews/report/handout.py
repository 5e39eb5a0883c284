"""The report as a file: slides if its name ends in .pptx, and otherwise the page."""

from pathlib import Path

from lrcore.i18n import Translator
from lrcore.reports.overwriting import is_page, is_untouched
from lrcore.reviews.findings.record import Findings


def is_report(path: Path) -> bool:
    return is_untouched(path) if _is_slides(path) else is_page(path)


def report_bytes(findings: Findings, path: Path, t: Translator) -> bytes:
    # Only a report pays for loading the template engine or the slide library.
    if _is_slides(path):
        from lrcore.reviews.report.slides import review_slides

        return review_slides(findings, t)
    from lrcore.reviews.report.page import review_report

    return review_report(findings, t).encode()


def _is_slides(path: Path) -> bool:
    return path.suffix.lower() == ".pptx"
