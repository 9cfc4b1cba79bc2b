"""What tests/install/run leaves for these tests, and a user's shell with the prefix in it."""

import os
import subprocess
from pathlib import Path

from harness import Case

SCRATCH = Path(os.environ["SCRATCH"])
PREFIX = SCRATCH / "prefix"
SHARE = PREFIX / "share/understudy"
ENVIRONMENT = {**{name: value for name, value in os.environ.items() if not name.startswith(("MAKE", "MFLAGS"))},
               "PATH": f"{PREFIX}/bin:{os.environ['PATH']}", "PARALLEL_HOME": str(SCRATCH),
               "PKG_CONFIG_PATH": str(next(PREFIX.rglob("pkgconfig")))}


class Installed(Case):
    def shell(self, script, **environment):
        done = subprocess.run(["bash", "-euo", "pipefail", "-c", script], cwd=self.folder, text=True, timeout=600,
                              env={**ENVIRONMENT, **environment}, capture_output=True, stdin=subprocess.DEVNULL)
        self.assertEqual(done.returncode, 0, f"{script}\n{done.stdout}{done.stderr}")
        self.warnings = done.stderr
        return done.stdout
