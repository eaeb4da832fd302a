#!/usr/bin/env bash
# slurm.sh KARST: runs `karst slurm` against a real one-node Slurm on loopback, with tasks requeued in mid-run.
# It must be root in network and host-name namespaces of its own, which `tools/dev slurm` arranges.
# shellcheck source=tests/sweep/common.bash
source "$(dirname "$0")/common.bash"

[[ $(ip -o link show up) == "" ]] || fail "this needs a new network namespace: run tools/dev slurm"

export SLURM_CONF=$folder/slurm.conf
daemons=()

stop_cluster() {
    local status=$?
    ((status == 0)) || tail -n 20 ./*.log job/*.log >&2 || true
    timeout 5 scancel --full --signal=KILL --user=root 2>/dev/null || true
    ((${#daemons[@]} == 0)) || kill "${daemons[@]}" 2>/dev/null || true
    wait
    rm -rf "$folder"
}
trap stop_cluster EXIT

# await WHAT COMMAND...
await() {
    local what=$1 deadline=$((SECONDS + 120))
    shift
    until "$@"; do
        ((SECONDS < deadline)) || fail "gave up waiting for $what"
        sleep 0.1
    done
}

node_is_idle() { [[ $(sinfo --noheader --format=%T 2>/dev/null) == idle ]]; }
queue_is_empty() { [[ $(squeue --noheader) == "" ]]; }

start_cluster() {
    hostname localhost
    ip link set lo up
    ip address add 127.0.0.2/8 dev lo # without a second address, Slurm cannot resolve the first
    chmod 755 .
    mkdir state spool
    cat >slurm.conf <<EOF
ClusterName=test
SlurmctldHost=localhost(127.0.0.1)
CommunicationParameters=NoInAddrAny,NoCtldInAddrAny
SlurmUser=root
AuthInfo=socket=$folder/munge.sock,cred_expire=5
StateSaveLocation=$folder/state
SlurmdSpoolDir=$folder/spool
SlurmctldPidFile=$folder/slurmctld.pid
SlurmdPidFile=$folder/slurmd.pid
ProctrackType=proctrack/linuxproc
TaskPlugin=task/none
MpiDefault=none
MailProg=/bin/true
SelectType=select/cons_tres
SelectTypeParameters=CR_CPU
SchedulerParameters=batch_sched_delay=0,sched_interval=1
SlurmdParameters=config_overrides
NodeName=localhost NodeAddr=127.0.0.1 CPUs=2
PartitionName=p Nodes=localhost Default=YES State=UP
EOF
    mungekey --create --keyfile="$folder/munge.key"
    munged --foreground --socket="$folder/munge.sock" --key-file="$folder/munge.key" \
        --pid-file="$folder/munge.pid" --seed-file="$folder/munge.seed" >munged.log 2>&1 &
    daemons+=($!)
    await munged test -S munge.sock
    slurmctld -D >slurmctld.log 2>&1 &
    daemons+=($!)
    slurmd -D -N localhost >slurmd.log 2>&1 &
    daemons+=($!)
    await "the node" node_is_idle
}

# The nodes run karst through this. It pauses the first run of tasks 0 and 1 once they have logged some seeds, so that
# they are still in mid-run when they are requeued, however fast the machine. Slurm wakes a task before it ends it.
write_pausing_program() {
    cat >pausing-karst <<EOF
#!/bin/bash
if [[ \$1 == sweep && \$SLURM_ARRAY_TASK_ID != 2 && -z \$SLURM_RESTART_COUNT ]]; then
    (
        until [[ \$(find . -name "shard-\$SLURM_ARRAY_TASK_ID.csv.*.part" -size +2) ]]; do sleep 0.005; done
        kill -STOP \$\$
        touch "../paused-\$SLURM_ARRAY_TASK_ID"
    ) &
fi
exec $(printf %q "$karst") "\$@"
EOF
    chmod +x pausing-karst
}

sweep_whole 1 700 cave
start_cluster
write_pausing_program
refusal=$("$karst" slurm cave --seeds "$seeds" --shards 1002 --dir job 2>&1) && fail "1002 shards were submitted"
[[ $refusal == *"--shards 1001 at most"* ]] || fail "MaxArraySize was not named: $refusal"
# shellcheck disable=SC2046
"$karst" slurm cave --seeds "$seeds" --shards 3 --dir job --program "$folder/pausing-karst" --sbatch=--time=30 \
    --sbatch=--quiet $(outputs run) | tee submitted
read -r _ array _ <submitted

await "two tasks to be under way" test -e paused-0 -a -e paused-1
scontrol requeue "${array}_0"                # as an administrator or a preemption does
scancel --batch --signal=USR1 "${array}_1" # as Slurm does before the time limit
await "the jobs to end" queue_is_empty

expect_whole run
for task in 0 1; do
    grep -q "interrupted after" "job/shard-$task.log" || fail "task $task was not stopped in mid-run"
    (($(resumed_seeds "job/shard-$task.json") > 0)) || fail "task $task did not resume from its checkpoint"
done
echo "Slurm: 3 shards of $seeds, 2 of them requeued with $(resumed_seeds run.json) seeds done, equal one unbroken run"
