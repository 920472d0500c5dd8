#!/usr/bin/env bash
# Runs a jocus command in shards as a Slurm job array, then joins them into FOLDER/answer.json.
#
#     examples/shards/slurm.sh SHARDS FOLDER COMMAND...
#     examples/shards/slurm.sh 64 parts patterns 3 11 - --prime --count
#
# Every node must see FOLDER and have jocus on its PATH. Each shard has a store of its own there, since
# SQLite's locks cannot be trusted on a network file system; a shard that is run again resumes from it.
# Options for sbatch go in its variables, such as SBATCH_PARTITION and SBATCH_TIMELIMIT.
set -euo pipefail
shards=$1 folder=$2
shift 2

mkdir -p "$folder"
array=$(sbatch --parsable --job-name jocus --chdir "$folder" --array "1-$shards" --requeue \
    --output %a.log /dev/stdin "$shards" "$@" <<'END'
#!/bin/sh
shard=$SLURM_ARRAY_TASK_ID shards=$1
shift
XDG_DATA_HOME=$PWD/store-$shard exec jocus "$@" --shard "$shard/$shards" \
    --threads "${SLURM_CPUS_PER_TASK:-1}" --json >"$shard.part"
END
)
# After any outcome, so that merge can name the shards that failed.
sbatch --job-name jocus-merge --chdir "$folder" --dependency "afterany:${array%%;*}" --output merge.log \
    --wrap 'jocus merge ./*.part --json >answer.json'
