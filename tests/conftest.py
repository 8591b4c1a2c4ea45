import json
import subprocess
import sys
import time
from pathlib import Path
from textwrap import dedent

import pytest
from hypothesis import settings

settings.register_profile("seeded", derandomize=True, database=None, deadline=None, max_examples=50)
settings.load_profile("seeded")


class Finished(subprocess.CompletedProcess):
    @property
    def json(self):
        return json.loads(self.stdout)

    def refused(self, *words):
        """Whether this was bad input: exit 2 and one line, which holds these words."""
        one_line = self.returncode == 2 and not self.stdout and self.stderr.count("\n") == 1
        return one_line and all(each in self.stderr for each in words)


@pytest.fixture(scope="session")
def checkout():
    return Path(__file__).parent.parent


@pytest.fixture
def cli(tmp_path):
    """Run the command as a user does, in an empty folder. The first argument is split at spaces."""

    def run(command, *more, **options):
        arguments = [sys.executable, "-m", "axioms", *command.split(), *map(str, more)]
        done = subprocess.run(arguments, capture_output=True, text=True, cwd=tmp_path, **options)
        return Finished(done.args, done.returncode, done.stdout, done.stderr)

    return run


@pytest.fixture
def script(tmp_path):
    """Write a user's Python file, which has all of `axioms` imported."""

    def write(source, name="mine.py"):
        path = tmp_path / name
        path.parent.mkdir(parents=True, exist_ok=True)
        path.write_text("from axioms import *\n" + dedent(source), encoding="utf-8")
        return path

    return write


@pytest.fixture
def eventually():
    """Wait for another process to bring something about."""

    def wait(condition):
        for _ in range(3000):
            if value := condition():
                return value
            time.sleep(0.02)
        pytest.fail("it never happened")

    return wait
