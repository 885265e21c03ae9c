@echo off
rem Runs the command line, building its jar first if that is missing or older than a source.
rem JAVA_HOME chooses the JDK, and JAVA_OPTS adds options for it.
setlocal
set "LIGHTCONE_ROOT=%~dp0"
set "OUT=%~dp0samples\target"
set "JAVA=java"
if defined JAVA_HOME set "JAVA=%JAVA_HOME%\bin\java.exe"
"%JAVA%" -version >nul 2>&1 || (
    echo lightcone: there is no Java; install JDK 17 or later, or set JAVA_HOME to one 1>&2
    exit /b 1
)
if not exist "%OUT%" mkdir "%OUT%" || exit /b 1

rem Only one process at a time can hold a file open for writing, and it lets go when it dies.
:lock
set "RESULT="
2>nul (9>"%OUT%\launcher.lock" call :build)
if not defined RESULT (
    ping -n 2 127.0.0.1 >nul
    goto lock
)
if "%RESULT%"=="failed" (
    echo lightcone: the build failed; "%OUT%\launcher.log" says why 1>&2
    exit /b 1
)

rem A match has little to compute and mustn't be late, so it does without the optimising compiler's threads.
set "COMPILER="
for %%c in (demo host join watch) do if "%~1"=="%%c" set "COMPILER=-XX:TieredStopAtLevel=1"
"%JAVA%" -XX:+UseSerialGC -XX:-UsePerfData %COMPILER% %JAVA_OPTS% -jar "%OUT%\lightcone.jar" %*
exit /b %ERRORLEVEL%

:build
set "RESULT=fresh"
if exist "%OUT%\launcher.unfinished" goto stale
if not exist "%OUT%\lightcone.jar" goto stale
powershell -NoProfile -Command "Set-Location -LiteralPath $env:LIGHTCONE_ROOT; $built = (Get-Item samples\target\lightcone.jar).LastWriteTime; $sources = @(Get-Item pom.xml, *\pom.xml) + @(Get-Item *\src\main | Get-ChildItem -Recurse); if ($sources | Where-Object LastWriteTime -gt $built) { exit 1 }"
if not errorlevel 1 exit /b
:stale
echo lightcone: building "%OUT%\lightcone.jar"
type nul >"%OUT%\launcher.unfinished"
pushd "%LIGHTCONE_ROOT%"
call mvnw.cmd -B -q -Dquick -Dmaven.test.skip=true -pl samples -am package <nul >"%OUT%\launcher.log" 2>&1
if errorlevel 1 (set "RESULT=failed") else del "%OUT%\launcher.unfinished"
popd
exit /b
