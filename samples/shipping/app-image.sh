#!/bin/sh
# Turns target/tug.jar into target/image/tug, an application with a Java runtime of its own.
set -eu
rm -rf target/runtime target/input target/image

modules=$(jdeps --print-module-deps --ignore-missing-deps target/tug.jar)
jlink --add-modules "$modules" --no-header-files --no-man-pages --output target/runtime
mkdir target/input && cp target/tug.jar target/input
jpackage --type app-image --name tug --runtime-image target/runtime --input target/input --main-jar tug.jar \
    --java-options --add-opens=java.base/jdk.internal.misc=ALL-UNNAMED --dest target/image
