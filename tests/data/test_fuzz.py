import os
import subprocess
import sys

import pytest
from support import ROOT

CASES = int(os.environ.get("SAWBONES_FUZZ", 300))


@pytest.mark.parametrize("reader", ["stat-lines", "markdown", "csv", "kettlewright", "rules", "backup"])
def test_a_damaged_file_is_read_or_refused_within_the_caps(reader):
    program = [sys.executable, "-m", "data.mangling", reader, str(CASES)]
    ran = subprocess.run(program, cwd=ROOT / "tests", capture_output=True, text=True, timeout=120 + CASES / 5)
    assert ran.returncode == 0, ran.stderr
    assert 0 < int(ran.stdout.split()[0]) < CASES
