#!/usr/bin/env bash
# Runs a jocus command in shards with GNU parallel, and prints the joined answer as JSON.
#
#     examples/shards/parallel.sh SHARDS FOLDER COMMAND...
#     examples/shards/parallel.sh 64 parts patterns 3 10 - --prime --count
#
# Run it again to finish what was interrupted. Options for parallel, such as other machines to log in to,
# go in the variable PARALLEL.
set -euo pipefail
shards=$1 folder=$2
shift 2

mkdir -p "$folder"
# In a variable, because parallel would rewrite any braces on its command line.
export JOCUS_COMMAND="jocus ${*@Q} --threads 1 --json"
seq "$shards" | parallel --env JOCUS_COMMAND --joblog "$folder/log" --resume-failed --results "$folder/{}.part" \
    "eval \"\$JOCUS_COMMAND\" --shard {}/$shards" >/dev/null
jocus merge "$folder"/*.part --json
