#!/bin/sh
# Double-click on macOS. Python.org's installer is tried first: the system's own python3 is too old.
cd "$(dirname "$0")" || exit 1
for python in /usr/local/bin/python3 /opt/homebrew/bin/python3 python3; do
    if "$python" -c 'import sys; sys.exit(sys.version_info < (3, 11))' 2>/dev/null; then
        exec "$python" start.py "$@"
    fi
done
echo "Logit Lab needs Python 3.11 or newer. Get it from https://www.python.org/downloads/ and double-click again."
echo "逻辑回归实验室需要 Python 3.11 或更新的版本。请从 https://www.python.org/downloads/ 下载安装，然后再双击一次。"
exit 1
