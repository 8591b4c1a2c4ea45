"""Compiling a LaTeX fragment, and reading back what the page says."""

import io
import os
import shutil
import subprocess

import pytest

from axioms.console import laid_out


def needs(*programs):
    """Skips a test without these programs, except where `.ci/run` requires them."""
    missing = [each for each in programs if not shutil.which(each)]
    skip = bool(missing) and not os.environ.get("AXIOMS_REQUIRE_PROGRAMS")
    return pytest.mark.skipif(skip, reason=f"needs {' and '.join(missing)}")


needs_latex = needs("pdflatex", "pdftotext")


def typeset(fragment, folder):
    """The text of an article that holds only the fragment, and loads no package."""
    (folder / "fragment.tex").write_text(fragment, encoding="utf-8")
    (folder / "paper.tex").write_text(
        r"\documentclass{article}\begin{document}\input{fragment}\end{document}"
    )
    command = ["pdflatex", "-interaction=nonstopmode", "-halt-on-error", "paper.tex"]
    run = subprocess.run(command, cwd=folder, capture_output=True, text=True, errors="replace")
    assert run.returncode == 0, run.stdout[-1500:]
    assert "Missing character" not in (folder / "paper.log").read_text(errors="replace")
    read = subprocess.check_output(["pdftotext", "-layout", "paper.pdf", "-"], cwd=folder)
    return " ".join(read.decode().split())


def plain_text(blocks):
    return laid_out(blocks, io.StringIO())
