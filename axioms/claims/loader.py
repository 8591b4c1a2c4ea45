"""Running users' Python files.

A script imports those beside it as any Python program does. But two folders may each have a
`lemma_1.py`. So each folder is also a package, from which a name is imported if it is taken.
"""

import builtins
import os
import re
import sys
import traceback
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from functools import partial
from importlib import invalidate_caches
from importlib.machinery import (
    ModuleSpec,
    PathFinder,
    SourceFileLoader,
)
from importlib.util import find_spec, module_from_spec, spec_from_file_location
from pathlib import Path
from types import ModuleType
from typing import Any

from axioms.errors import InputError, RejectedError, UndecidedError
from axioms.evidence.files import read_bytes
from axioms.language.declarations import Script, running
from axioms.library.names import require_defined_before_use

MOST_BYTES = 10_000_000
PACKAGE = Path(__file__).resolve().parent.parent
# A wheel has its own copy; an editable install reads the checkout's.
BUNDLED = PACKAGE / "bundled" if (PACKAGE / "bundled").is_dir() else PACKAGE.parent / "encodings"
# The package of each folder.
_packages: dict[str, str] = {}


class ScriptError(InputError):
    """Bad input whose message already says where in a script it is."""


@contextmanager
def users_code(context: str, script: Path | None = None) -> Iterator[None]:
    """Report a fault in a script as bad input, at the script's own line."""
    try:
        yield
    except (RejectedError, UndecidedError, ScriptError, MemoryError):
        raise
    except (Exception, SystemExit) as error:
        if type(error).__name__ == "UnsatisfiedAssumption":  # Hypothesis discards a sample so
            raise
        frames = traceback.extract_tb(error.__traceback__)
        ours = [x for x in frames if os.path.dirname(x.filename) in _packages]
        place = (
            f"{ours[-1].filename}, line {ours[-1].lineno}" if ours else str(script or "a script")
        )
        kind = "" if isinstance(error, InputError) else f"{type(error).__name__}: "
        message = f"{place}, {context}: {kind}{error}"
        if isinstance(error, TypeError) and re.search(r"operand type\(s\) for [&|]", message):
            message += ". Bracket each comparison, as in (a < b) | (c < d)"
        if isinstance(error, AssertionError) and not script:
            raise RejectedError(message) from None
        raise ScriptError(message) from None


def load(path: Path) -> Script:
    """Run a file afresh. Those that it imports from beside it are run once."""
    source, path = read_bytes(path, MOST_BYTES), path.resolve()
    invalidate_caches()
    name = f"{_package_of(str(path.parent))}_{path.stem.replace('.', '_')}"
    spec = spec_from_file_location(name, path, loader=_Loader(name, str(path)))
    assert spec
    module = sys.modules[name] = module_from_spec(spec)
    with users_code("while loading", path):
        return _run(module, source, str(path.parent))


def _run(module: ModuleType, source: bytes, folder: str) -> Script:
    """From the source: cached bytecode can hide an edit made within the same second."""
    script = Script(Path(str(module.__file__)), vars(module))
    script.names["__builtins__"] = vars(builtins) | {"__import__": partial(_import, folder)}
    with running(script):
        exec(compile(source, script.path, "exec"), script.names)
    require_defined_before_use(script)
    for reads in script.deferred:
        reads.require_unchanged()
    return script


def _package_of(folder: str) -> str:
    if not _packages:
        sys.meta_path.insert(sys.meta_path.index(PathFinder), _Finder())
    if folder not in _packages:
        name = _packages[folder] = f"axioms_scripts_{len(_packages)}"
        sys.modules[name] = ModuleType(name)
        sys.modules[name].__path__ = [folder]
    # Last, so that a script called hypothesis.py does not import itself.
    if folder not in sys.path and not Path(folder).is_relative_to(BUNDLED):
        sys.path.append(folder)
    return _packages[folder]


def _import(
    folder: str,
    name: str,
    globals: Any = None,
    locals: Any = None,
    fromlist: Sequence[str] = (),
    level: int = 0,
) -> ModuleType:
    if not level and _needs_its_package(name.partition(".")[0], folder):
        globals, level = {"__package__": _packages[folder]}, 1
    # What another module declares is not this script's.
    with running(None):
        return builtins.__import__(name, globals, locals, fromlist, level)


def _needs_its_package(name: str, folder: str) -> bool:
    """Whether it is the folder's, and an ordinary import would give another folder's script."""
    if not PathFinder.find_spec(name, [folder]):
        return False
    if Path(folder).is_relative_to(BUNDLED):  # our scripts take no name from the user's
        return True
    found = getattr(sys.modules[name], "__spec__", None) if name in sys.modules else find_spec(name)
    return bool(found and _folder_of(found) not in (None, folder))


def _folder_of(spec: ModuleSpec) -> str | None:
    """The folder of scripts from which a module is imported, if it is from one."""
    first, *rest = spec.name.split(".")
    if first in _packages.values():
        return str(sys.modules[first].__path__[0])
    place = next(iter(spec.submodule_search_locations or ()), spec.origin)
    folder = place and os.path.realpath(place.rsplit(os.sep, 1 + len(rest))[0])
    return folder if folder in _packages else None


class _Loader(SourceFileLoader):
    def exec_module(self, module: ModuleType) -> None:
        assert module.__spec__
        _run(module, read_bytes(Path(self.path), MOST_BYTES), str(_folder_of(module.__spec__)))


class _Finder:
    """It finds what Python would, and runs the scripts among that as `load` does."""

    def find_spec(self, name: str, path: Sequence[str] | None, *_: Any) -> ModuleSpec | None:
        spec = PathFinder.find_spec(name, path)
        is_ours = name.partition(".")[0] == "axioms"
        if spec and type(spec.loader) is SourceFileLoader and not is_ours and _folder_of(spec):
            spec.loader = _Loader(name, str(spec.origin))
        return spec
