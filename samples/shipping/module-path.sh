#!/bin/sh
# Runs the game as a module, once Maven has built it with module-info.java in src/main/java.
exec java --module-path target/tug-1.0.jar:target/dependency --add-modules ALL-MODULE-PATH \
    --add-opens java.base/jdk.internal.misc=org.agrona --module tug/tug.FirstGame "$@"
