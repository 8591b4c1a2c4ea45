"""Writing a file, so that an interruption leaves the old one, and a link or a pipe stays one."""

import errno
import os
import select
import stat
import threading
import time
from contextlib import suppress
from math import inf
from pathlib import Path

from axioms.errors import InputError

SECONDS_BETWEEN_TRIES = 0.02


def status(path: Path) -> os.stat_result | None:
    """Of what the path leads to, or None if nothing is there yet."""
    try:
        return path.stat()
    except (FileNotFoundError, NotADirectoryError):
        return None


def followed(path: Path) -> Path:
    """A path that leads nowhere as it stands, such as absent/../file, may do so once resolved."""
    return path if status(path) else Path(os.path.realpath(path))


def require_writable(path: Path, *, folder: bool = False) -> None:
    """Refuse a bad destination before the work is done, not after."""
    refusal = f"cannot write the {'folder' if folder else 'file'} {path}"
    try:
        target = followed(path)
        nearest = next(each for each in (target, *target.parents) if status(each))
        for name in target.relative_to(nearest).parts:
            status(nearest / name)  # the system refuses a name that is too long
    except (OSError, ValueError) as error:
        raise InputError(f"{refusal}: {getattr(error, 'strerror', error)}") from None
    if nearest.is_dir() != (folder or nearest != target):
        raise InputError(f"{refusal}: {nearest} is {'a' if nearest.is_dir() else 'no'} folder")
    if not os.access(nearest, os.W_OK):
        raise InputError(f"{refusal}: no permission")


def write_text(path: Path, text: str, seconds: float = inf) -> None:
    """`seconds` bounds the wait for the reader of a pipe."""
    data = text.encode(errors="backslashreplace")
    try:
        found, target = status(source := followed(path)), Path(os.path.realpath(path))
        if found is None:
            target.parent.mkdir(parents=True, exist_ok=True)
            _replace(target, data, None)
        elif not stat.S_ISREG(found.st_mode):
            _pour(source, data, time.monotonic() + seconds)
        elif stream := own_stream(found):
            with open(stream, "wb", closefd=False) as file:
                file.write(data)
        elif found.st_nlink == 1 and os.access(target.parent, os.W_OK):
            _replace(target, data, stat.S_IMODE(found.st_mode))
        else:
            source.write_bytes(data)
    except OSError as error:
        raise InputError(f"cannot write {path}: {error.strerror}") from None


def own_stream(found: os.stat_result) -> int | None:
    """As with /dev/stdout sent to a file. Replacing that file would lose what is printed next."""
    for stream in (1, 2):
        with suppress(OSError):
            if os.path.samestat(found, os.fstat(stream)):
                return stream
    return None


def _replace(target: Path, data: bytes, mode: int | None) -> None:
    partial = target.with_name(f".axioms-{threading.get_native_id()}.partial")
    try:
        partial.write_bytes(data)
        if mode is not None:
            partial.chmod(mode)
        partial.replace(target)
    finally:
        partial.unlink(missing_ok=True)


def _pour(path: Path, data: bytes, end: float) -> None:
    """Into a pipe or a device, with no call that could block past `end`."""

    def pause(writable: list[int]) -> None:
        if time.monotonic() > end:
            raise TimeoutError(errno.ETIMEDOUT, "nothing read it in time")
        select.select([], writable, [], SECONDS_BETWEEN_TRIES)

    descriptor, left = None, memoryview(data)
    while descriptor is None:
        try:
            descriptor = os.open(path, os.O_WRONLY | os.O_NONBLOCK | os.O_NOCTTY)
        except OSError as error:
            if error.errno != errno.ENXIO or not path.is_fifo():  # that is: no reader yet
                raise
            pause([])
    try:
        while left:
            try:
                left = left[os.write(descriptor, left) :]
            except BlockingIOError:
                pause([descriptor])
    finally:
        os.close(descriptor)
