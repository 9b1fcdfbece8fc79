"""A real Slurm of one node. It has namespaces of its own, so it reaches no network and leaves no process."""

import os
import shlex
import shutil
import subprocess
from contextlib import contextmanager
from dataclasses import dataclass
from pathlib import Path

from workflow_lab import wait_for

CLIENTS = ("sacct", "sacctmgr", "sbatch", "scancel", "scontrol", "sinfo", "squeue", "srun", "sshare")
PROGRAMS = ("unshare", "nsenter", "ip", "munged", "slurmctld", "slurmd", *CLIENTS)
UNSHARE = ["unshare", "--net", "--pid", "--fork", "--mount-proc"]
SETTINGS = """\
ClusterName=test
SlurmctldHost=localhost
SlurmUser=root
AuthInfo=socket={folder}/munge.socket
CommunicationParameters=NoCtldInAddrAny,NoInAddrAny
StateSaveLocation={folder}/state
SlurmdSpoolDir={folder}/spool
SlurmctldPidFile={folder}/slurmctld.pid
SlurmdPidFile={folder}/slurmd.pid
ProctrackType=proctrack/linuxproc
TaskPlugin=task/none
MpiDefault=none
MailProg=/bin/true
SelectType=select/cons_tres
SelectTypeParameters=CR_Core_Memory
SchedulerParameters=batch_sched_delay=0,sched_interval=1
SlurmdParameters=config_overrides
NodeName=localhost CPUs=8 RealMemory=32000
PartitionName=main Nodes=localhost Default=YES
"""
# Slurm resolves no name unless the machine has an address besides 127.0.0.1.
# When `cat` loses its input, as it does even if the tests are killed, the kernel ends all the others.
START = """\
ip link set lo up
ip address add 127.0.0.2/8 dev lo
munged --force --key-file="$PWD/munge.key" --socket="$PWD/munge.socket" --pid-file="$PWD/munge.pid" \
    --log-file="$PWD/munge.log" --seed-file="$PWD/munge.seed"
slurmctld -D &
slurmd -D -N localhost &
touch started
exec cat
"""


def why_unavailable():
    """Why Slurm cannot be started here, or None."""
    if missing := [name for name in PROGRAMS if not shutil.which(name)]:
        return f"Slurm's test needs {', '.join(missing)}"
    trial = subprocess.run([*UNSHARE, "true"], capture_output=True, text=True)
    if trial.returncode:
        return f"Slurm's test needs the right to make namespaces: {trial.stderr.strip()}"
    return None


@dataclass
class Slurm:
    prefix: list[str]
    """Put before a command, it runs that in the cluster's network and with the cluster's clients."""

    def call(self, *command):
        return subprocess.check_output([*self.prefix, *command], text=True)

    def jobs(self):
        """The ids of the jobs that wait or run."""
        return self.call("squeue", "--noheader", "--format=%i").split()


@contextmanager
def running_slurm(folder: Path):
    (folder / "slurm.conf").write_text(SETTINGS.format(folder=folder))
    (folder / "cgroup.conf").write_text("CgroupPlugin=cgroup/v1\n")
    (folder / "munge.key").write_bytes(os.urandom(128))
    (folder / "munge.key").chmod(0o600)
    (folder / "bin").mkdir()
    setting = f"SLURM_CONF={folder / 'slurm.conf'}"
    for name in CLIENTS:  # Snakemake's plugin clears SLURM_CONF, so each client sets it again.
        client = folder / "bin" / name
        client.write_text(f'#!/bin/sh\nexec {shlex.join(["env", setting, shutil.which(name)])} "$@"\n')
        client.chmod(0o700)
    start = [*UNSHARE, "env", setting, "sh", "-ec", START]
    with subprocess.Popen(start, cwd=folder, stdin=subprocess.PIPE) as daemons:
        wait_for(lambda: (folder / "started").exists() or daemons.poll() is not None)
        path = f"PATH={folder / 'bin'}{os.pathsep}{os.environ['PATH']}"
        slurm = Slurm(["nsenter", f"--target={daemons.pid}", "--net", "env", path])
        wait_for(lambda: slurm.call("sinfo", "--noheader", "--format=%T").strip() == "idle")
        yield slurm
