import os
import subprocess
import sys
from pathlib import Path

import pytest

CASES = int(os.environ.get("SAWBONES_FUZZ", 1500))


@pytest.mark.parametrize("parser", ["dice", "durations", "times", "weapons", "grit", "boxes"])
def test_mangled_text_is_read_or_refused_within_the_caps(parser):
    program = [sys.executable, Path(__file__).with_name("fuzzing.py"), parser, str(CASES)]
    ran = subprocess.run(program, capture_output=True, text=True, timeout=60 + CASES / 50)
    assert ran.returncode == 0, ran.stderr
    assert 0 < int(ran.stdout.split()[0]) < CASES
