#!/bin/sh
# One task of a Slurm job array: it plays the shard that has its number.
# usage: sbatch --array=1-N shard.slurm N FOLDER COMMAND...
#
#   sbatch --wait --array=1-16 shard.slurm 16 shards understudy playtest hall.txt --runs 10000
#   understudy merge shards -o out
#
# If merge says that shards 3 and 7 are missing, give the same line with --array=3,7.
#SBATCH --job-name=understudy
#SBATCH --output=understudy-%A-%a.log
set -eu
count=${1:?usage: sbatch --array=1-N shard.slurm N FOLDER COMMAND...}
folder=$2
shift 2
exec "$@" --shard "$SLURM_ARRAY_TASK_ID/$count" --threads "${SLURM_CPUS_PER_TASK:-1}" -o "$folder"
