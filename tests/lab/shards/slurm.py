"""The shipped job array on a real Slurm: one task is killed and run again, and the merge is compared.

Slurm listens on every address, so this runs itself again in namespaces of its own, which end with it. That takes root.
"""

import os
import secrets
import shutil
import socket
import subprocess
import sys
import time
from pathlib import Path

from harness import MUSEUM, PROGRAM, Case, main
from programs import running

SCRIPT = Path("examples/cluster/shard.slurm").resolve()
CONFIGURATION = """
ClusterName=test
SlurmctldHost={host}(127.0.0.2)
SlurmUser=root
AuthType=auth/munge
AuthInfo=socket={folder}/munge.socket
ProctrackType=proctrack/linuxproc
TaskPlugin=task/none
MpiDefault=none
SelectType=select/cons_tres
SelectTypeParameters=CR_CPU
SlurmdParameters=config_overrides
SchedulerParameters=batch_sched_delay=0,sched_interval=1
MailProg=/bin/true
StateSaveLocation={folder}/state
SlurmdSpoolDir={folder}/spool
SlurmctldPidFile={folder}/slurmctld.pid
SlurmdPidFile={folder}/slurmd.pid
NodeName={host} NodeAddr=127.0.0.2 CPUs=2 State=UNKNOWN
PartitionName=all Nodes=ALL Default=YES State=UP
"""


class Slurm(Case):
    def run_here(self, *words, check=True):
        return subprocess.run(list(map(str, words)), cwd=self.folder, env=self.environment, check=check, text=True,
                              stdout=subprocess.PIPE, timeout=300).stdout.strip()

    def start(self, *words):
        with open(self.folder / "daemons.log", "a") as log:
            daemon = subprocess.Popen(words, cwd=self.folder, env=self.environment, stdout=log, stderr=log)
        self.addCleanup(daemon.wait, 60)
        self.addCleanup(daemon.terminate)

    def wait_until(self, condition):
        deadline = time.monotonic() + 240
        while not condition():
            self.assertLess(time.monotonic(), deadline, self.read("daemons.log")[-4000:])
            time.sleep(0.1)

    def setUp(self):
        super().setUp()
        self.assertEqual([name for _, name in socket.if_nameindex() if name.startswith(("e", "w"))], [])
        self.environment = {**os.environ, "PATH": os.environ["PATH"] + ":/usr/sbin:/sbin",
                            "SLURM_CONF": str(self.folder / "slurm.conf")}
        socket.sethostname("localhost")
        self.run_here("ip", "link", "set", "lo", "up")
        self.run_here("ip", "addr", "add", "127.0.0.2/8", "dev", "lo")
        self.write("slurm.conf", CONFIGURATION.format(host="localhost", folder=self.folder))
        self.folder.chmod(0o755)
        (self.folder / self.write("munge.key", secrets.token_bytes(128))).chmod(0o600)
        for name in "state", "spool":
            (self.folder / name).mkdir()
        self.start("munged", "--foreground", *[f"--{option}={self.folder}/munge.{end}" for option, end in
                                               [("socket", "socket"), ("key-file", "key"), ("pid-file", "pid"),
                                                ("seed-file", "seed")]])
        self.wait_until((self.folder / "munge.socket").exists)
        self.start("slurmctld", "-D")
        self.start("slurmd", "-D")
        self.wait_until(lambda: self.run_here("sinfo", "-h", "-o", "%t", check=False) == "idle")

    def submit(self, tasks, job):
        return self.run_here("sbatch", "--parsable", f"--array={tasks}", SCRIPT, 4, "shards", PROGRAM, *job)

    def written_by(self, shard):
        """Its draft has no name, so this asks the kernel."""
        counts = [Path(f"/proc/{pid}/io").read_text() for pid in running(f"--shard\0{shard}")]
        return sum(int(count.split()[3]) for count in counts)

    def wait_for_all(self):
        self.wait_until(lambda: not self.run_here("squeue", "-h"))

    def test_a_killed_task_is_named_and_run_again_and_the_merge_is_as_one_machine(self):
        job = ["playtest", MUSEUM, "--runs", 6000, "--seed", 9]
        number = self.submit("1-4", job)
        self.wait_until(lambda: self.written_by("3/4") > 1e5)
        self.run_here("scancel", "--batch", "--signal=KILL", f"{number}_3")
        self.wait_for_all()
        self.refused(["merge", "shards", "-o", "merged"], "shard 3 of 4 is missing")
        self.submit("3", job)
        self.wait_for_all()
        self.ok("merge", "shards", "-o", "merged")
        self.ok(*job, "-o", "whole")
        for name in "runs.csv", "summary.json", "report.html":
            self.assertTrue(self.read(f"merged/{name}") == self.read(f"whole/{name}"), name)


if __name__ == "__main__":
    if os.getpid() != 1:
        as_root = [] if os.getuid() == 0 else ["sudo", f"UNDERSTUDY={PROGRAM}"]
        sys.exit(subprocess.call([*as_root, shutil.which("unshare"), "--net", "--uts", "--pid", "--mount-proc",
                                  "--fork", "--kill-child", sys.executable, "-B", __file__]))
    main()
