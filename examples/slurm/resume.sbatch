#!/usr/bin/env bash
# A search that outlives pre-emption and the end of its allocation.
# Usage: sbatch resume.sbatch run.yaml [OPTIONS]
#SBATCH --job-name=bt
#SBATCH --nodes=4
#SBATCH --ntasks-per-node=1
#SBATCH --exclusive
#SBATCH --time=12:00:00
#SBATCH --requeue
#SBATCH --open-mode=append
#SBATCH --signal=TERM@120
set -uo pipefail
config=$1
shift

# A requeued job keeps its number, so it finds its checkpoint. The folder must be one that all
# nodes share. Open MPI cannot start without PMIx, and srun would leave the other ranks running
# when one dies.
srun --mpi=pmix --kill-on-bad-exit --cpus-per-task="${SLURM_CPUS_ON_NODE:-1}" \
  bt-run --config "$config" --checkpoint "bt-$SLURM_JOB_ID.ckpt" --output "bt-$SLURM_JOB_ID.out" "$@"
status=$?

# 143 follows the SIGTERM that comes two minutes before the end. After pre-emption, Slurm itself
# requeues the job.
if ((status == 143)); then scontrol requeue "$SLURM_JOB_ID"; fi
exit "$status"
