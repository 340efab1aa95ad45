#!/usr/bin/env bash
# Runs a recipe in the project's own environment: ./run_recipe.sh NAME [--stage N] [--corpora DIR]
set -euo pipefail
root=$(cd "$(dirname "$0")" && pwd)
make --silent --question -C "$root" env || echo "Setting up $root/.venv, which takes a few minutes once" >&2
make --silent -C "$root" env

# Training frees and allocates the same large tensors at each step. Keeping that memory, instead
# of handing it back to the system, saves the page faults.
export MALLOC_MMAP_THRESHOLD_=2000000000 MALLOC_TRIM_THRESHOLD_=4000000000
exec "$root/.venv/bin/python" -m incremental_slu.cli.recipes "$@"
