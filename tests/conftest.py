import compileall
import json
import multiprocessing
import os
import subprocess
import sys
import time
from importlib import import_module
from pathlib import Path
from tempfile import TemporaryFile
from textwrap import dedent

import psutil
import pytest
from hypothesis import settings

from axioms.cli import main
from axioms.solvers.children import collect_seldom

os.environ["COLUMNS"] = "2000"  # so that no phrase which a test looks for is broken
collect_seldom()  # as the command does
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


@pytest.fixture(scope="session")
def warmed(checkout):
    """Importing and compiling are most of what a short command costs, so they are done once."""
    compileall.compile_dir(checkout / "axioms", quiet=1)
    for name in ("axioms.engine.answer", "axioms.kernel.proving", "sympy", "rich.table"):
        import_module(name)


@pytest.fixture
def cli(tmp_path, warmed):
    """Run the command as a user does, in an empty folder. The first argument is split at spaces.

    It runs in a fork of this process, unless there are options for `subprocess.run`.
    """

    def run(command, *more, **options):
        arguments = [*command.split(), *map(str, more)]
        if not options:
            return _forked(arguments, tmp_path)
        arguments = [sys.executable, "-m", "axioms", *arguments]
        done = subprocess.run(arguments, capture_output=True, text=True, cwd=tmp_path, **options)
        return Finished(done.args, done.returncode, done.stdout, done.stderr)

    return run


def _forked(arguments, folder):
    with TemporaryFile("w+") as out, TemporaryFile("w+") as errors:

        def command():
            os.chdir(folder)
            os.dup2(out.fileno(), 1)
            os.dup2(errors.fileno(), 2)
            sys.stdout, sys.stderr = (os.fdopen(each, "w", closefd=False) for each in (1, 2))
            sys.exit(main(arguments))

        process = multiprocessing.get_context("fork").Process(target=command)
        process.start()
        process.join()
        out.seek(0)
        errors.seek(0)
        return Finished(arguments, process.exitcode, out.read(), errors.read())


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


@pytest.fixture
def ended():
    """Whether the process with this id has ended."""

    def has_ended(pid):
        try:
            return psutil.Process(int(pid)).status() == psutil.STATUS_ZOMBIE
        except psutil.NoSuchProcess:
            return True

    return has_ended
