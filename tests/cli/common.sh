# Sourced by the tests of the command: moves to an empty folder, and defines `refused`.
stochjet=$1
work=$(mktemp -d)
trap 'rm -rf "$work"' EXIT
trap 'echo "failed at line $LINENO" >&2' ERR
cd "$work"

# usage: refused MESSAGE ARGUMENT...    The output is left in the file `out`.
refused() {
  local message=$1
  shift
  if "$stochjet" "$@" >out 2>err; then return 1; fi
  grep -qF -- "$message" err || { cat err >&2; return 1; }
}
