import pytest

from lrcore.charts.modules import link


@pytest.fixture
def folder(tmp_path):
    files = {
        "base.js": "const hidden = 1;\nexport const one = hidden;\nexport async function two() {}\n",
        "base.css": "base {}",
        "middle.js": 'import { one } from "./base.js";\nexport class Three {}\n',
        "entry.css": "entry {}",
    }
    for name, text in files.items():
        (tmp_path / name).write_text(text, encoding="utf-8")
    return tmp_path


def test_each_module_comes_once_before_its_users_and_brings_its_style(folder):
    entry = folder / "entry.js"
    entry.write_text('import { Three } from "./middle.js";\nimport {\n  two,\n} from "./base.js";\n', "utf-8")
    linked = link(entry)
    assert linked["js"].count("const hidden") == 1
    assert linked["js"].index("const hidden") < linked["js"].index("class Three")
    assert "import" not in linked["js"]
    assert "export" not in linked["js"]
    assert linked["css"] == "base {}\nentry {}"


def test_a_name_that_is_not_exported_is_refused(folder):
    entry = folder / "entry.js"
    entry.write_text('import { one, hidden } from "./base.js";\n', "utf-8")
    with pytest.raises(ImportError, match=r"base\.js does not export hidden"):
        link(entry)
