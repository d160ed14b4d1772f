#!/bin/sh
# Builds the driver, and class data archives for compiling and for running. They hold only the JDK's own classes,
# so they suit any class path.
set -eu
sources=$(dirname "$0")

jvm() {
    java -XX:TieredStopAtLevel=1 -XX:-UsePerfData -Xmx256m "$@"
}

# Archives the JDK's usual classes and those that the command loads.
archive() {
    name=$1
    shift
    jvm -XX:+UseSerialGC -XX:DumpLoadedClassList=loaded "$@"
    sed -E '/GavelBuild|CommonClasses/d; s/ id: [0-9]+$//' loaded > classes
    # Only G1 archives objects too. From Java 19 on, the other collectors can read them.
    jvm -XX:+UseG1GC -Xshare:dump -XX:ExtraSharedClassListFile=classes -XX:SharedArchiveFile="$name"
}

jvm -XX:+UseSerialGC "$sources/GavelBuild.java" driver.jar "$sources/GavelBuild.java"
archive compile.jsa -cp driver.jar GavelBuild common.jar "$sources/CommonClasses.java"
archive run.jsa -jar common.jar
