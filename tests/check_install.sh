#!/usr/bin/env bash
# Installs a wheel built from this checkout, and then its last commit through git, in a new
# environment. Each must decode a file from outside the checkout, with none of the extras.
set -euo pipefail
checkout=$(cd "$(dirname "$0")/.." && pwd)
scratch=$(mktemp -d)
trap 'rm -rf "$scratch"' EXIT
cd "$scratch"
export INCREMENTAL_SLU_CACHE=$scratch/cache
unset PYTHONPATH
cp "$checkout/examples/two_requests.wav" .

"$checkout/.venv/bin/python" -m build --outdir dist "$checkout" > build.log 2>&1 ||
  { cat build.log; exit 1; }
"$checkout/.venv/bin/python" -m venv env

check() {
  # Every file of the package, the models and the page among them, must have been installed.
  installed=$(echo env/lib/python*/site-packages)
  git -C "$checkout" ls-files incremental_slu | (cd "$installed" && xargs ls > /dev/null)
  test "$(env/bin/incremental-slu decode --json two_requests.wav | grep -c '"commit"')" = 2
  echo "$1 decodes"
}

env/bin/pip install --quiet --no-compile dist/*.whl
check "The wheel"
env/bin/pip uninstall --quiet --yes incremental-slu
env/bin/pip install --quiet --no-compile "git+file://$checkout"
check "The install from git"
