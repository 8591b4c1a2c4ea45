"""Calling a user's function on variables, with its parameters read as Python reads them."""

from collections.abc import Callable, Sequence
from inspect import Parameter, signature
from typing import Any

from axioms.errors import InputError


def open_parameters(function: Callable[..., Any], *, eval_str: bool = False) -> list[Parameter]:
    """Those that need a value. One with a default, as in `lambda h, x=x:`, is that default."""
    parameters = _parameters(function, eval_str)
    for each in parameters:
        if each.kind is Parameter.VAR_POSITIONAL:
            raise InputError(
                f"`*{each.name}` does not say how many variables there are: name each, "
                "as in `lambda f, g:`"
            )
    return list(filter(_is_open, parameters))


def called(function: Callable[..., Any], values: Sequence[Any], meaning: str = "") -> Any:
    """With these values for its open parameters. `meaning` says what they stand for."""
    parameters = _parameters(function)
    opened = list(filter(_is_open, parameters))
    by_name = {x.name: y for x, y in zip(opened, values, strict=False) if x.kind is x.KEYWORD_ONLY}
    takes_more = any(each.kind is Parameter.VAR_POSITIONAL for each in parameters)
    has_defaults = any(each.default is not Parameter.empty for each in parameters)
    if len(opened) != len(values) and (has_defaults or by_name or not takes_more):
        raise InputError(
            f"the function needs {len(values)} parameters with no default ({meaning}), "
            f"but has {len(opened)}"
        )
    return function(*values[: len(values) - len(by_name)], **by_name)


def _parameters(function: Callable[..., Any], eval_str: bool = False) -> list[Parameter]:
    if not callable(function):
        raise InputError(f"expected a function, such as `lambda i: ...`, not `{function}`")
    return list(signature(function, eval_str=eval_str).parameters.values())


def _is_open(parameter: Parameter) -> bool:
    gathers = parameter.kind in (Parameter.VAR_POSITIONAL, Parameter.VAR_KEYWORD)
    return parameter.default is Parameter.empty and not gathers
