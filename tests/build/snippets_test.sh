#!/usr/bin/env bash
# Every C++ block in the docs must stand in a compiled example, spaces and line breaks apart.
# usage: snippets_test.sh SOURCE_DIR
set -euo pipefail
cd "$1"
compiled=$(cat examples/*.cpp examples/*.cu examples/root/*.hpp | tr -d ' \n')
snippets=$(awk '/^```cpp/ { inside = 1; next }
                inside && /^```/ { inside = 0; print "" }
                inside { gsub(/ /, ""); printf "%s", $0 }' README.md docs/*.md)
[[ -n $snippets ]]
while IFS= read -r snippet; do
  [[ $compiled == *"$snippet"* ]] || { echo "in no example: $snippet" >&2; exit 1; }
done <<<"$snippets"
