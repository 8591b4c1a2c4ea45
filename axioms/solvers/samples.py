"""Setting Hypothesis up, so that its samples depend on nothing but the user's own code."""

import os
import sys
import warnings
from collections.abc import Iterator
from contextlib import contextmanager


def leave_no_trace() -> None:
    import hypothesis

    # Or it leaves a folder of caches wherever the command was run.
    hypothesis.configuration.set_hypothesis_home_dir(os.devnull)
    # On Python 3.14 it miscounts the references to its own generator, and warns the user of that.
    warnings.filterwarnings("ignore", "It looks like `register_random`")


@contextmanager
def repeatable_samples() -> Iterator[None]:
    leave_no_trace()
    # It mixes in the constants of every loaded file that is not installed. In a clone that takes
    # a second, and makes the samples depend on which of our modules happen to be loaded.
    ours = [module for name, module in sys.modules.items() if name.split(".")[0] == "axioms"]
    files = [vars(module).pop("__file__", None) for module in ours]
    try:
        yield
    finally:
        for module, file in zip(ours, files, strict=True):
            module.__file__ = file
