"""The `logitlab` command. Each subcommand is a module with `add_arguments` and `run`."""

import argparse
import atexit
import gc
import io
import locale
import sys
from collections.abc import Sequence
from importlib import import_module
from typing import NoReturn

from lrcore.cli import serve
from lrcore.i18n import LANGUAGES, Translator, language_of
from lrcore.messages import InputError

COMMANDS = ("inspect", "train", "score", "project", "factors", "pack", "worksheets", "lab", "mark")
BAD_INPUT = 2
INTERRUPTED = 130


class Parser(argparse.ArgumentParser):
    def error(self, message: str) -> NoReturn:
        raise InputError("cli.bad_arguments", detail=message, command=self.prog)


def main(argv: Sequence[str] | None = None) -> int:
    arguments = list(sys.argv[1:] if argv is None else argv)
    if set(arguments) & set(COMMANDS):
        # A command soon ends and makes few cycles. Looking for them took a twentieth of its time.
        gc.set_threshold(100_000)
        atexit.register(gc.freeze)
    if isinstance(sys.stdout, io.TextIOWrapper):
        # Not every console has Chinese, and none but UTF-8 has emoji.
        sys.stdout.reconfigure(errors="backslashreplace")
    t = Translator(language_of(locale.getlocale()[0]))
    try:
        t = Translator(_language_option(t).parse_known_args(arguments)[0].lang)
        options = _parser(arguments, t).parse_args(arguments)
        options.run(options, t)
    except InputError as error:
        return _refuse(t.message(error))
    except FileNotFoundError as error:
        return _refuse(t("cli.missing_file", name=error.filename))
    except OSError as error:
        return _refuse(t("cli.unusable_file", name=error.filename, detail=error.strerror))
    except KeyboardInterrupt:
        return INTERRUPTED
    return 0


def _refuse(sentence: str) -> int:
    print(sentence, file=sys.stderr)
    return BAD_INPUT


def _language_option(t: Translator) -> Parser:
    parser = Parser(prog="logitlab", add_help=False, allow_abbrev=False)
    parser.add_argument("--lang", choices=LANGUAGES, default=t.lang, help=t("cli.lang"))
    return parser


def _parser(arguments: list[str], t: Translator) -> Parser:
    parser = Parser(prog="logitlab", description=t("cli.about"), parents=[_language_option(t)])
    serve.add_arguments(parser, t)
    parser.set_defaults(run=serve.run)
    commands = parser.add_subparsers()
    for name in COMMANDS:
        about = t(f"cli_{name}.about")
        command = commands.add_parser(name, help=about, description=about, parents=[_language_option(t)])
        # Only the chosen command pays for its imports.
        if name in arguments:
            module = import_module(f"lrcore.cli.{name}")
            module.add_arguments(command, t)
            command.set_defaults(run=module.run)
    return parser
