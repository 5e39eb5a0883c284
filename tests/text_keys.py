"""Finding the keys of sentences in the source, including those that f-strings build.

A hole in an f-string is filled with the values of its loop or of its widget's options, where these are
constants. Any other hole becomes `*`.
"""

import ast
import re
from contextlib import suppress
from functools import cache
from itertools import product

from lrcore.paths import ROOT

ASKERS = ("t", "Message", "InputError")
KEY = re.compile(r"[a-z_*]+\.[\w*-]+")


def source_files(suffixes=(".py",)):
    return [
        path for top in ("lrcore", "pages") for path in (ROOT / top).rglob("*") if path.suffix in suffixes
    ]


@cache
def tree_of(path):
    tree = ast.parse(path.read_text(encoding="utf-8"))
    for parent in ast.walk(tree):
        for child in ast.iter_child_nodes(parent):
            child.parent = parent
    return tree


def asked_keys(path):
    """The first argument of every t(), Message() and InputError()."""
    for node in ast.walk(tree_of(path)):
        if isinstance(node, ast.Call) and getattr(node.func, "id", "") in ASKERS and node.args:
            yield from filter(KEY.fullmatch, texts(node.args[0], path))


def unused(keys):
    """A key counts as used if some string gives it whole, or gives it but for words that the source holds."""
    strings = {
        text
        for path in source_files()
        for node in ast.walk(tree_of(path))
        if isinstance(node, ast.Constant | ast.JoinedStr)
        for text in texts(node, path)
    }
    source = " ".join(
        path.read_text(encoding="utf-8") for path in source_files((".py", ".js", ".html", ".jinja"))
    )
    names = set(re.findall(r"[\w-]+", source)) | set(re.findall(r"\w+", source))
    words = names | {text.replace(" ", "_").strip("_") for text in strings} | set(map(str, range(100)))
    built = [
        re.compile(re.escape(text).replace(r"\*", hole))
        for text in strings
        for hole in ("(.*?)", "(.*)")
        if re.fullmatch(r"[\w.*-]*\*[\w.*-]*", text) and re.search(r"\w", text)
    ]

    def fits(found):
        # After a fixed start such as advice_, a hole may join several words.
        joins = re.search("[a-z]_[(]", found.re.pattern)
        return all(
            hole in words or (joins and set(hole.split("_")) <= words) for hole in found.groups() if hole
        )

    def is_built(text):
        return text in strings or any(map(fits, filter(None, (each.fullmatch(text) for each in built))))

    return [
        key
        for key in keys
        if not (key in source or (name := key.partition(".")[2]) in names or is_built(key) or is_built(name))
    ]


def texts(node, path):
    match node:
        case ast.Constant(str(text)):
            return [text]
        case ast.IfExp():
            return texts(node.body, path) + texts(node.orelse, path)
        case ast.JoinedStr():
            return list(map("".join, product(*(texts(part, path) for part in node.values))))
        case ast.FormattedValue():
            return texts(node.value, path)
        case ast.Name():
            return bound_values(node, path) or ["*"]
    return ["*"]


def bound_values(name, path):
    node = name
    while node := getattr(node, "parent", None):
        if isinstance(node, ast.Lambda) and name.id in [each.arg for each in node.args.args]:
            keywords = getattr(node.parent.parent, "keywords", [])
            options = [each.value for each in keywords if each.arg == "options"]
            return constant(options[0], path) if options and node.parent.arg == "format_func" else None
        for loop in [node] if isinstance(node, ast.For) else getattr(node, "generators", []):
            targets = [getattr(each, "id", None) for each in getattr(loop.target, "elts", [loop.target])]
            if name.id in targets and not getattr(loop, "ifs", None):
                values = constant(loop.iter, path)
                return values and [
                    each[targets.index(name.id)] if len(targets) > 1 else each for each in values
                ]
    return None


def constant(expression, path):
    """Its items, if it needs nothing but the module's imports and its constants in capitals."""
    with suppress(Exception):
        names = {node.id for node in ast.walk(expression) if isinstance(node, ast.Name)}
        if all(map(str.isupper, names)):
            items = eval(ast.unparse(expression), constants(path) if names else {})
            return [item if isinstance(item, tuple) else str(item) for item in items]
    return None


@cache
def constants(path):
    known = {}
    for statement in tree_of(path).body:
        code = ast.unparse(statement)
        if isinstance(statement, ast.Import | ast.ImportFrom) or re.match(r"[A-Z_, ]+[=:]", code):
            with suppress(NameError):
                exec(code, known)
    return known
