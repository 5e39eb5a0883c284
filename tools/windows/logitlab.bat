@echo off
if not exist "%~dp0python\python.exe" goto unpack
rem -I: another Python's variables and packages on this computer do not count.
"%~dp0python\python.exe" -I -m lrcore %*
exit /b %errorlevel%

:unpack
chcp 65001 >nul
echo 请先解压：右键点击 zip 文件，选择“全部解压缩”，等它完成，再到解压出的文件夹里双击这个文件。
echo Unpack the zip first: right-click it, choose "Extract All" and let it finish. Then double-click this file in the new folder.
pause
exit /b 1
