@echo off
chcp 65001 >nul
rem Opened inside a zip, this file is copied alone to a temporary folder.
if not exist "%~dp0start.py" goto unpack
setlocal
set "check=import sys; sys.exit(sys.version_info < (3, 11))"
set "python=py -3"
%python% -c "%check%" >nul 2>&1
if %errorlevel%==0 goto found
set "python=python"
%python% -c "%check%" >nul 2>&1
if %errorlevel%==0 goto found
echo Logit Lab needs Python 3.11 or newer. Get it from https://www.python.org/downloads/ and double-click again.
echo 逻辑回归实验室需要 Python 3.11 或更新的版本。请从 https://www.python.org/downloads/ 下载安装，然后再双击一次。
pause
exit /b 1

:found
%python% "%~dp0start.py" %*
if not %errorlevel%==0 pause
exit /b

:unpack
echo 请先解压：右键点击 zip 文件，选择“全部解压缩”，等它完成，再到解压出的文件夹里双击这个文件。
echo Unpack the zip first: right-click it, choose "Extract All" and let it finish. Then double-click this file in the new folder.
pause
exit /b 1
