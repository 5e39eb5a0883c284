"""A real server and a real browser, for tests, benchmarks and the pictures in the docs."""

import os
import shutil
import socket
import subprocess
import sys
import time
from contextlib import contextmanager
from pathlib import Path

from playwright.sync_api import sync_playwright

ROOT = Path(__file__).parents[2]
# The headless shell is the same engine without the browser's own windows, and opens a page in half the time.
BROWSERS = ("chromium-headless-shell", "chromium", "chromium-browser", "google-chrome")
CHROMIUM = next(filter(None, map(shutil.which, BROWSERS)), None)
QUIET = ["--disable-background-networking", "--disable-component-update", "--disable-sync", "--disable-quic"]
DASHBOARD = (sys.executable, "-m", "lrcore", "--no-browser", "--port")


def free_port():
    with socket.create_server(("127.0.0.1", 0)) as probe:
        return probe.getsockname()[1]


def is_listening(port):
    with socket.socket() as probe:
        return probe.connect_ex(("127.0.0.1", port)) == 0


def environment(**variables):
    return os.environ | variables


@contextmanager
def serve(command=DASHBOARD, cwd=ROOT, port=None, **variables):
    """Run `command PORT`; yield its address and process."""
    port = port or free_port()
    with subprocess.Popen([*command, str(port)], cwd=cwd, env=environment(**variables)) as process:
        try:
            deadline = time.monotonic() + 120
            while not is_listening(port):
                assert process.poll() is None, "the server stopped"
                assert time.monotonic() < deadline, "the server never listened"
                time.sleep(0.02)
            yield f"http://127.0.0.1:{port}", process
        finally:
            process.kill()


@contextmanager
def chromium():
    with sync_playwright() as playwright:
        yield playwright.chromium.launch(executable_path=CHROMIUM, args=QUIET)


def settle(page):
    """Wait until the page's script has finished and stays finished."""
    page.wait_for_function(
        """() => {
            const state = document.querySelector('[data-testid=stApp]')?.dataset.testScriptState;
            const drawn = document.querySelector('.st-key-language button');
            const loading = document.querySelector('[data-testid=stSkeleton], .chart[aria-busy=true]');
            if (state !== 'notRunning' || !drawn || loading) window.calmSince = undefined;
            else window.calmSince ??= performance.now();
            const calm = performance.now() - window.calmSince > 400;
            if (calm) window.calmSince = undefined;
            return calm;
        }""",
        timeout=120_000,
    )
