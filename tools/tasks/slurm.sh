#!/usr/bin/env bash
# Test `karst slurm` against a real one-node Slurm in a network namespace of its own
# shellcheck source=tools/tasks/common.bash
source "$KARST_ROOT/tools/tasks/common.bash"

skip() {
    say "the Slurm test was SKIPPED: $*"
    exit 0
}

((EUID == 0)) || sudo -n true 2>/dev/null || skip "it needs root, or sudo without a password"
as_root unshare --net --uts true 2>/dev/null || skip "this system does not allow a new network namespace"
need slurmctld slurmd slurm-client munge iproute2
PATH=$PATH:/usr/sbin command -v slurmctld >/dev/null || skip "Slurm is not installed"
build karst_cli
as_root unshare --net --uts bash "$root/tests/sweep/slurm.sh" "$root/build/karst"
