#!/bin/sh
# Builds a sketch for this computer, and runs it with a simulated mechanism and no board:
#
#   sh run.sh MySketch/MySketch.ino [more flags for the compiler]
set -eu
here=$(cd "$(dirname "$0")" && pwd)
source=$here/../../src
compiler=${CXX:-c++}

fail() {
  echo "$1" >&2
  exit 2
}

[ $# -ge 1 ] || fail "Name a sketch, as in: sh $0 MySketch/MySketch.ino"
sketch=$1
shift
[ ! -d "$sketch" ] || sketch=${sketch%/}/$(basename "$(cd "$sketch" && pwd)").ino
[ -f "$sketch" ] || fail "There is no sketch at $sketch."
command -v "$compiler" >/dev/null || fail "There is no C++ compiler called $compiler. Install g++ or clang."

folder=$(mktemp -d)
trap 'rm -rf "$folder"' EXIT
trap 'exit 130' INT TERM
# One unit builds several times faster than a dozen.
for file in "$source"/tactum/*.cpp "$here"/*.cpp; do
  printf '#include "%s"\n' "$file"
done >"$folder/library.cpp"
"$compiler" -std=gnu++11 -Wall -DTACTUM_ON_COMPUTER -I"$here" -I"$source" "$@" \
  -o "$folder/sketch" "$folder/library.cpp" -include Arduino.h -x c++ "$sketch"
"$folder/sketch"
