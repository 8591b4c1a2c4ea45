"""Proof scripts as tests, and other people's projects left alone."""

import os
import subprocess
import sys

import pytest

CLAIMS = """
    import neighbour
    def holding(truth):
        return exhaustive(lambda case: truth, cases=lambda: [1], scope="one case")
    claim("mine/true", says=neighbour.SAYS, expected="checked", by=holding(True))
    claim("mine/wrong", says="", expected="proved", by=holding(True))
"""


@pytest.fixture
def run_pytest(tmp_path, checkout, warmed):
    def run(*arguments):
        command = [sys.executable, "-m", "pytest", "-q", "-p", "pytest_axioms", *arguments]
        only_ours = {"PYTEST_DISABLE_PLUGIN_AUTOLOAD": "1", "PYTHONPATH": str(checkout)}
        environment = {**os.environ, **only_ours}
        done = subprocess.run(command, cwd=tmp_path, env=environment, capture_output=True)
        return done.stdout.decode()

    return run


def test_pytest_runs_each_claim_and_no_other_file(script, tmp_path, run_pytest):
    script("SAYS = 'True.'", "my_claims/neighbour.py")
    script(CLAIMS, "my_claims/paper.py")
    script("open('ran', 'w')  # no claim here", "my_claims/train.py")
    for target in ("my_claims", "my_claims/paper.py"):
        printed = run_pytest(target)
        assert "1 failed, 1 passed" in printed and "expected proved, but it is checked" in printed
    assert "1 passed" in run_pytest("my_claims/paper.py::mine/true")
    assert not (tmp_path / "ran").exists()


def test_pytest_does_not_pass_over_a_broken_script(script, run_pytest):
    script("claim('a/b',", "my_claims/paper.py")
    assert "1 error" in run_pytest("my_claims")


def test_an_unrelated_project_does_not_even_import_the_package(tmp_path, run_pytest):
    (tmp_path / "old.py").write_text("import axioms\nprint 'a claim'\n")
    (tmp_path / "test_it.py").write_text(
        "import sys\ndef test_it():\n    assert 'axiom' + 's' not in sys.modules\n"
    )
    assert "1 passed in" in run_pytest()


def test_a_project_may_have_an_axioms_of_its_own(tmp_path, run_pytest):
    (tmp_path / "axioms.py").write_text("def claim(text):\n    return len(text)\n")
    (tmp_path / "test_it.py").write_text(
        "from axioms import claim\ndef test_it():\n    assert claim('abc') == 3\n"
    )
    assert "1 passed in" in run_pytest()


@pytest.mark.slow
def test_pytest_loads_a_script_again_only_after_a_time_out(script, tmp_path, run_pytest):
    script("""
        import time
        with open("loadings", "a") as file:
            file.write("x")
        def holds(k):
            return not time.sleep(60 * (k == 3))
        for k in range(8):
            method = exhaustive(holds, cases=lambda k=k: [k], scope="")
            claim(f"a/{k}", says="", expected="checked", by=method)
    """)
    assert "1 failed, 7 passed" in run_pytest("mine.py", "--axioms-timeout=3")
    assert (tmp_path / "loadings").read_text() == "xxx"
