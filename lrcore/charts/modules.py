"""Links JavaScript modules into one script, since a Streamlit component and an offline page each take one.

Each module keeps a scope of its own. It may use `import { a, b } from "./relative.js";` and put `export`
before a declaration; the entry module may also have a default export. `name.css` comes with `name.js`.
"""

import re
from pathlib import Path
from typing import TypedDict

_IMPORT = re.compile(r'^import \{([^}]*)\} from "(\.[^"]+)";', re.MULTILINE)
_EXPORT = re.compile(r"^export (?=(?:const|class|(?:async )?function\*?) (\w+))", re.MULTILINE)


class Linked(TypedDict):
    """Keywords for `st.components.v2.component`."""

    js: str
    css: str


def link(entry: Path) -> Linked:
    scripts: dict[Path, str] = {}  # each after those that it imports
    exports: dict[Path, list[str]] = {}

    def read(path: Path) -> str:
        def bind(found: re.Match[str]) -> str:
            names, other = found[1], (path.parent / found[2]).resolve()
            if other not in scripts:
                add(other)
            if missing := set(re.findall(r"\w+", names)) - set(exports[other]):
                raise ImportError(f"{path.name}: {other.name} does not export {', '.join(sorted(missing))}")
            return f"const {{{names}}} = module{list(scripts).index(other)};"

        return _IMPORT.sub(bind, path.read_text(encoding="utf-8"))

    def add(path: Path) -> None:
        source = read(path)
        exports[path] = _EXPORT.findall(source)
        body = f"{_EXPORT.sub('', source)}return {{ {', '.join(exports[path])} }};"
        scripts[path] = f"const module{len(scripts)} = (() => {{ // {path.name}\n{body}\n}})();\n"

    source = read(entry)
    styles = [path.with_suffix(".css") for path in (*scripts, entry)]
    return {
        "js": "".join(scripts.values()) + source,
        "css": "\n".join(path.read_text(encoding="utf-8") for path in styles if path.exists()),
    }
