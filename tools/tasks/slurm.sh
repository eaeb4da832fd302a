#!/usr/bin/env bash
# Test `karst slurm` against a real one-node Slurm in a network namespace of its own
# shellcheck source=tools/tasks/common.bash
source "$KARST_ROOT/tools/tasks/common.bash"

((EUID == 0)) || sudo -n true 2>/dev/null || skip "the test needs root, or sudo without a password"
as_root unshare --net --uts true 2>/dev/null || skip "the test needs a network namespace, which this system refuses"
need slurmctld slurmd slurm-client munge iproute2
PATH=$PATH:/usr/sbin command -v slurmctld >/dev/null || fail "Slurm is not installed"
build karst_cli
as_root unshare --net --uts bash "$root/tests/sweep/slurm.sh" "$root/build/karst"
