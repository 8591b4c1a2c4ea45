"""The manual is followed as a reader would follow it, and must print what it shows."""

import os
import re
import shlex
import shutil
import subprocess
import sys
from pathlib import Path

import pytest

from axioms import atlas, catalogue

ROOT = Path(__file__).parent.parent
PAGES = [ROOT / "README.md", *sorted((ROOT / "docs").glob("*.md"))]
MOST_WORDS = 24_000


def fenced(page):
    return re.findall(r"```(\w+)\n(.*?)```", page.read_text(encoding="utf-8"), re.S)


def as_a_shell_script(page):
    """A block that begins with a file's name is saved there. Other Python is run at the end."""
    lines, code = ["set -e"], ""
    for language, text in fenced(page):
        if name := re.match(r"# (\S+\.(?:py|yml))\n", text):
            lines += [f"mkdir -p {Path(name[1]).parent}", f"echo {shlex.quote(text)} > {name[1]}"]
        elif language == "python":
            code += text
        elif language == "sh":
            exits = r"(?m)^(.*)  # exits (\d)$"
            lines.append(re.sub(exits, r"\1 && exit 1 || test $? = \2", text))
    return "\n".join([*lines, f"echo {shlex.quote(code)} > page.py", "python page.py"])


def run(script, folder):
    path = f"{Path(sys.executable).parent}{os.pathsep}{os.environ['PATH']}"
    variables = {**os.environ, "PATH": path, "COLUMNS": "80"}
    streams = {"stdin": subprocess.DEVNULL, "stdout": subprocess.PIPE, "stderr": subprocess.STDOUT}
    done = subprocess.run(["bash", "-c", script], cwd=folder, env=variables, text=True, **streams)
    assert done.returncode == 0, done.stdout[-2000:]
    return done.stdout


def follow(page, folder, then=""):
    printed = " ".join(run(f"{as_a_shell_script(page)}\n{then}", folder).split())
    outputs = (text for language, text in fenced(page) if language == "text")
    shown = (" ".join(part.split()) for each in outputs for part in each.split("...\n"))
    assert [each for each in shown if each not in printed] == []


@pytest.fixture
def clone(tmp_path):
    """With the files as they are now, whether or not they are committed."""
    ignored = shutil.ignore_patterns(".*", "__pycache__", "tests", "benchmarks")
    return shutil.copytree(ROOT, tmp_path / "clone", ignore=ignored)


@pytest.mark.slow
@pytest.mark.parametrize(
    "page", [x for x in PAGES if x.stem not in ("atlas", "tutorial")], ids=lambda x: x.name
)
def test_the_page_works(page, clone):
    follow(page, clone)


@pytest.mark.slow
def test_the_tutorial_leads_from_a_clone_to_a_green_job(clone):
    page = ROOT / "docs/tutorial.md"
    job = re.findall(r"- run: (.*)", page.read_text(encoding="utf-8"))
    follow(page, clone, "\n".join(["pip uninstall -qy learning-axioms", *job]))
    assert len(job) == 2


@pytest.mark.slow
def test_the_atlas_page_works_and_its_map_is_current(tmp_path):
    follow(page := ROOT / "docs/atlas.md", tmp_path)
    dozen = [text for language, text in fenced(page) if language == "sh"][1].split()[2:14]
    found = set()
    for size in atlas(dozen, n="2-3", resume=tmp_path / "answers").sizes:
        lacking = ([x for x in dozen if x not in each] for each in size.maximal_possible)
        found |= {(" ".join(each), str(size.n)) for each in (*size.minimal_impossible, *lacking)}
    rows = re.findall(r"^\| ([\w -]+) \| ([23, ]+) \|", page.read_text(encoding="utf-8"), re.M)
    assert found == {(names, n) for names, sizes in rows for n in sizes.split(", ")}


@pytest.mark.parametrize("page", PAGES, ids=lambda x: x.name)
def test_links_lead_somewhere(page):
    for target, heading in re.findall(
        r"\]\(([^)#:]*)(?:#(.*?))?\)", page.read_text(encoding="utf-8")
    ):
        linked = page.parent / target if target else page
        assert linked.exists(), target
        if heading:
            titles = re.findall(r"(?m)^#+ (.*)", linked.read_text(encoding="utf-8").lower())
            assert heading in (re.sub(r"[^\w -]", "", x).replace(" ", "-") for x in titles), heading


def test_the_manual_is_short_and_the_readme_leads_to_every_page():
    assert sum(len(each.read_text(encoding="utf-8").split()) for each in PAGES) <= MOST_WORDS
    readme = PAGES[0].read_text(encoding="utf-8")
    assert [each.name for each in PAGES[1:] if f"(docs/{each.name})" not in readme] == []


def test_every_library_axiom_is_explained():
    pages = ("library", "welfare", "collective-intelligence")
    text = "".join((ROOT / f"docs/{each}.md").read_text(encoding="utf-8") for each in pages)
    assert [each.name for each in catalogue().axioms if f"`{each.name}`" not in text] == []
