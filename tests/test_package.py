import re
import tomllib
import zipfile

import pytest
from hatchling.builders.wheel import WheelBuilder
from packaging.requirements import Requirement
from packaging.utils import canonicalize_name

import start
from lrcore.course.offline import offline_page
from lrcore.course.worksheets.notebooks import notebook
from lrcore.i18n import Translator
from lrcore.paths import SNOWNLP_LICENCE

ROOT = start.ROOT
SOURCES = [ROOT / "app.py", *ROOT.glob("pages/**/*.py"), *ROOT.glob("lrcore/**/*.py")]


def requirements(name):
    lines = (ROOT / name).read_text(encoding="utf-8").splitlines()
    return [Requirement(text) for line in lines if (text := line.split("#")[0].strip())]


@pytest.mark.parametrize("minor", range(start.OLDEST_PYTHON[1], start.NEWEST_PYTHON[1] + 1))
def test_every_requirement_has_one_pin_that_meets_it(minor):
    python = {"python_version": f"3.{minor}", "python_full_version": f"3.{minor}.0"}

    def here(*names):
        listed = [each for name in names for each in requirements(name)]
        return [each for each in listed if not each.marker or each.marker.evaluate(python)]

    for wanted in here("requirements.txt", "requirements-dev.txt"):
        (pin,) = (each for each in here("constraints.txt") if each.name == canonicalize_name(wanted.name))
        (exact,) = pin.specifier
        assert (exact.operator, exact.version in wanted.specifier) == ("==", True), wanted


def test_streamlit_is_capped_at_the_pinned_release():
    wanted, pin = (
        next(each.specifier for each in requirements(name) if each.name == "streamlit")
        for name in ("requirements.txt", "constraints.txt")
    )
    major, minor, _ = next(iter(pin)).version.split(".")
    assert f"{major}.{int(minor) + 1}" not in wanted


def test_one_file_holds_the_private_imports_of_streamlit():
    private = re.compile(r"(from|import) streamlit\.(?!typing|components)|from streamlit import")
    assert [path.name for path in SOURCES if private.search(path.read_text("utf-8"))] == ["internals.py"]


def test_the_wheel_holds_every_file_that_the_product_reads_and_the_credits(tmp_path):
    (wheel,) = WheelBuilder(str(ROOT)).build(directory=str(tmp_path), versions=["standard"])
    with zipfile.ZipFile(wheel) as archive:
        names = set(archive.namelist())
    version = tomllib.loads((ROOT / "pyproject.toml").read_text("utf-8"))["project"]["version"]
    about = f"logitlab-{version}.dist-info"
    assert {name.split("/")[0] for name in names} == {"lrcore", about}

    source = "".join(path.read_text("utf-8") for path in SOURCES)
    patterns = ("app.py", ".streamlit/*", "pages/**/*.py", "docs/*.md", "docs/pictures/*.png")
    beside = [path for pattern in patterns for path in ROOT.glob(pattern)]
    # By its stem, so that a name which the code completes counts too.
    beside += [path for path in ROOT.glob("data/**/*.*") if re.search(rf"""["/]{path.stem}\b""", source)]
    inside = [path for path in ROOT.glob("lrcore/**/[!.]*.*") if path.suffix != ".pyc"]
    needed = {f"lrcore/dashboard/{path.relative_to(ROOT).as_posix()}" for path in beside}
    needed |= {path.relative_to(ROOT).as_posix() for path in inside} | {f"{about}/licenses/CREDITS.md"}
    assert "lrcore/dashboard/data/faults.toml" in needed
    assert needed - names == set()


def test_the_credits_name_every_licence():
    named = re.findall(r"`(\w+\.txt)`", (ROOT / "CREDITS.md").read_text("utf-8"))
    assert sorted(named) == sorted(path.name for path in SNOWNLP_LICENCE.parent.iterdir())


def test_files_that_hold_snownlps_reviews_hold_its_licence():
    t = Translator("zh")
    for text in (offline_page("", [t], {"explore/corpus": ""}), notebook("1", "张三", "", t)):
        assert "Copyright (c) 2013-2014 isnowfy" in text
        assert "The above copyright notice and this permission notice" in text
