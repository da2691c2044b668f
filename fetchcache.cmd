@echo off
rem Runs fetchcache. In a source checkout it first builds the jar, if that is missing or older than the sources.
rem Standard input and output belong to the command: MCP clients speak over them.
setlocal DisableDelayedExpansion
set "FC_HOME=%~dp0"

set "FC_JAVA="
for %%J in (java.exe) do set "FC_JAVA=%%~$PATH:J"
rem A line is expanded before its "if" is tested, and replacing text in an unset variable garbles it.
if not defined JAVA_HOME goto check_java
set "FC_JAVA=%JAVA_HOME:"=%\bin\java.exe"

:check_java
if not exist "%FC_JAVA%" (
  echo fetchcache: Java 17 or later is needed. Point JAVA_HOME at it, or unset JAVA_HOME and put java on PATH. 1>&2
  exit /b 1
)

set "FC_JAR=%FC_HOME%lib\fetchcache.jar"
if exist "%FC_JAR%" goto run
if not exist "%FC_HOME%pom.xml" (
  echo fetchcache: lib\fetchcache.jar is missing. Unpack the whole archive, and run this file where it is. 1>&2
  exit /b 1
)
set "FC_JAR=%FC_HOME%app\target\fetchcache.jar"
call :jar_is_current && goto run
where mvn >nul 2>nul || goto no_maven
if not exist "%FC_HOME%app\target" mkdir "%FC_HOME%app\target" || exit /b 1

rem Only one process can hold the lock file open. Any other tries again each second, for ten minutes.
set "FC_BUILT="
for /l %%N in (1,1,600) do if not defined FC_BUILT (
  call :build 9>"%FC_HOME%app\target\build.lock"
  if not defined FC_BUILT ping -n 2 127.0.0.1 <nul >nul
)
if "%FC_BUILT%"=="yes" goto run
echo fetchcache: The build failed. It needs JDK 17 and Maven 3.8, or later, and the jar must not be running. 1>&2
exit /b 1

:no_maven
if exist "%FC_JAR%" goto run
echo fetchcache: The jar is not built and mvn is not on PATH. Install Maven, then run fetchcache --version. 1>&2
exit /b 1

:run
rem The JVM writes its own warnings to standard output unless told otherwise.
set "FC_FLAGS=-Xlog:disable -Xlog:all=warning,cds*=off:stderr -XX:+DisplayVMOutputToStderr"
if "%~1"=="serve" goto serve
rem The other commands are short-lived or mostly idle, so a quick start matters more than peak speed.
set "FC_FLAGS=%FC_FLAGS% -XX:TieredStopAtLevel=1 -XX:-UsePerfData"
if "%~1"=="fetch" (set "FC_FLAGS=%FC_FLAGS% -Xms64m") else set "FC_FLAGS=%FC_FLAGS% -Xms32m -XX:NewRatio=5 -XX:MinHeapFreeRatio=20 -XX:MaxHeapFreeRatio=40 -XX:-ShrinkHeapInSteps"
if not defined JAVA_OPTS if not defined JDK_JAVA_OPTIONS if not defined JAVA_TOOL_OPTIONS set "FC_FLAGS=%FC_FLAGS% -XX:+UseSerialGC"
goto start

:serve
rem Keep the heap near what is in use, and give memory back when idle. The script beside this file explains the options.
if defined JAVA_OPTS goto start
if defined JDK_JAVA_OPTIONS goto start
if defined JAVA_TOOL_OPTIONS goto start
set "FC_FLAGS=%FC_FLAGS% -XX:+UseG1GC -Xms32m -XX:MaxNewSize=32m -XX:GCTimeRatio=1 -XX:InlineSmallCode=1000"
set "FC_FLAGS=%FC_FLAGS% -XX:+UnlockExperimentalVMOptions -XX:G1ExpandByPercentOfAvailable=0"
set "FC_FLAGS=%FC_FLAGS% -XX:-G1UseAdaptiveIHOP -XX:InitiatingHeapOccupancyPercent=75 -XX:G1MixedGCCountTarget=1"
set "FC_FLAGS=%FC_FLAGS% -XX:G1PeriodicGCInterval=30000 -XX:MinHeapFreeRatio=27 -XX:MaxHeapFreeRatio=28"
if not defined OMNIFEED_CACHE_MAX_BYTES if not defined OMNIFEED_JOB_MAX_RESULT_BYTES if not defined OMNIFEED_MAX_BODY_BYTES set "FC_FLAGS=%FC_FLAGS% -XX:ErgoHeapSizeLimit=2g"

:start
"%FC_JAVA%" %FC_FLAGS% %JAVA_OPTS% -jar "%FC_JAR%" %*
exit /b %ERRORLEVEL%

:jar_is_current
if not exist "%FC_JAR%" exit /b 1
powershell -NoProfile -NonInteractive -Command "Set-Location -LiteralPath $env:FC_HOME; $built = (Get-Item -LiteralPath $env:FC_JAR).LastWriteTimeUtc; $sources = @(Get-Item pom.xml, *\pom.xml) + @(Get-Item *\src\main | Get-ChildItem -Recurse); exit [int][bool]($sources | Where-Object LastWriteTimeUtc -gt $built)" <nul >nul
exit /b %ERRORLEVEL%

:build
set "FC_BUILT=yes"
call :jar_is_current && exit /b
set "FC_BUILT=no"
echo fetchcache: Building the jar 1>&2
pushd "%FC_HOME%"
call mvn -B -q -pl app -am "-Dmaven.test.skip=true" "-Drunnable.jar=fetchcache.new" package <nul 1>&2 && move /y app\target\fetchcache.new "%FC_JAR%" >nul && set "FC_BUILT=yes"
popd
exit /b
