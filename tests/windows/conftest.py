"""These tests need the unpacked zip and Wine, which `.ci/windows` sets up."""

import os

collect_ignore_glob = [] if "LOGITLAB_UNPACKED" in os.environ else ["*"]
