"""`logitlab` with no command: the dashboard."""

import runpy
import socket
import sys
import webbrowser
from argparse import ArgumentParser, Namespace

from lrcore.i18n import Translator
from lrcore.messages import InputError
from lrcore.paths import ROOT
from lrcore.store.server import LOOPBACK, address, running_port


def add_arguments(parser: ArgumentParser, t: Translator) -> None:
    parser.add_argument("--port", type=int, metavar="N", help=t("cli.port"))
    parser.add_argument("--no-browser", action="store_true", help=t("cli.no_browser"))


def run(options: Namespace, t: Translator) -> None:
    if (port := running_port()) and options.port in (None, port):
        print(t("cli.already_running", url=address(port)))
        if not options.no_browser:
            webbrowser.open(address(port))
        return

    # Flags outrank a user's STREAMLIT_* variables, which outrank our config file.
    flags = [
        f"--server.address={LOOPBACK}",
        "--browser.gatherUsageStats=false",
        f"--server.headless={options.no_browser}",
    ]
    if options.port is not None:
        _require_free(options.port)
        flags.append(f"--server.port={options.port}")
    # This is `python -m streamlit run`, without a second process.
    sys.argv = ["streamlit", "run", str(ROOT / "app.py"), *flags]
    runpy.run_module("streamlit", run_name="__main__")


def _require_free(port: int) -> None:
    try:
        socket.create_server((LOOPBACK, port)).close()
    except (OSError, OverflowError) as error:
        raise InputError("cli.bad_port", port=port) from error
