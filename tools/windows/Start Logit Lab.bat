@echo off
chcp 65001 >nul
title Logit Lab
rem Opened inside a zip, this file is copied alone to a temporary folder.
if not exist "%~dp0python\python.exe" goto unpack
echo 正在启动，第一次会慢一些。使用期间请不要关闭这个窗口。
echo Starting. The first time takes longer. Keep this window open while you work.
"%~dp0python\python.exe" -I -m lrcore %*
if not %errorlevel%==0 pause
exit /b

:unpack
echo 请先解压：右键点击 zip 文件，选择“全部解压缩”，等它完成，再到解压出的文件夹里双击这个文件。
echo Unpack the zip first: right-click it, choose "Extract All" and let it finish. Then double-click this file in the new folder.
pause
exit /b 1
