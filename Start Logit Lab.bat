@echo off
chcp 65001 >nul
cd /d "%~dp0"
for %%P in ("py -3" "python") do (
    %%~P -c "import sys; sys.exit(sys.version_info < (3, 11))" >nul 2>&1 && (
        %%~P start.py %* || pause
        exit /b
    )
)
echo Logit Lab needs Python 3.11 or newer. Get it from https://www.python.org/downloads/ and double-click again.
echo 逻辑回归实验室需要 Python 3.11 或更新的版本。请从 https://www.python.org/downloads/ 下载安装，然后再双击一次。
pause
