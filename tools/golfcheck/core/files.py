"""Users' files: limits on their size, reading them with care, and replacing them whole."""

import codecs
import fcntl
import os
import stat
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from pathlib import Path
from typing import NamedTuple

from golfcheck.core.errors import GolfcheckError

KIB = 2**10
MIB = 2**20
MAX_SOURCE = MIB
MAX_OUTPUT = 16 * MIB
MAX_CASE_FILE = 64 * MIB
_ANYONE_MAY_WRITE = stat.S_IWUSR | stat.S_IWGRP | stat.S_IWOTH
# UTF-32 comes first, since its little-endian mark starts with UTF-16's.
_MARKS = {
    codecs.BOM_UTF32_LE: "utf-32-le",
    codecs.BOM_UTF32_BE: "utf-32-be",
    codecs.BOM_UTF16_LE: "utf-16-le",
    codecs.BOM_UTF16_BE: "utf-16-be",
    codecs.BOM_UTF8: "utf-8",
}


class Stamp(NamedTuple):
    """What changes when a file does. The times are in nanoseconds."""

    inode: int = 0
    size: int = 0
    modified_at: int = 0
    changed_at: int = 0  # which no tool can set back


@dataclass(frozen=True)
class Text:
    """A file's text, with what it takes to save it again as it was."""

    text: str
    encoding: str = "utf-8"
    mark: bytes = b""

    def encode(self, text: str) -> bytes:
        return self.mark + text.encode(self.encoding)

    def replace_by(self, text: str, path: Path) -> None:
        """Save new text where this was read. Raises Changed if the file no longer holds this."""
        write_atomically(path, self.encode(text), replacing=self.encode(self.text))


@contextmanager
def explained(action: str, shown: str | Path) -> Iterator[None]:
    """Turn a refusal by the system into the project's own error."""
    try:
        yield
    except OSError as error:
        cause = (error.strerror or str(error)).lower()
        raise GolfcheckError(f"cannot {action} it: {cause}", shown) from None


def stamp_of(root: Path, file: str) -> Stamp:
    """All zeros for a file that is not there."""
    try:
        status = os.stat(os.path.join(root, file))
    except OSError:
        return Stamp()
    return Stamp(status.st_ino, status.st_size, status.st_mtime_ns, status.st_ctime_ns)


def read_bytes(path: Path, limit: int, shown: str | None = None) -> bytes:
    """The content of a file, cut one byte past `limit` so that the caller can tell."""
    with explained("read", shown or path), path.open("rb") as file:
        # Asking for `limit` bytes outright would allocate them all.
        size = os.fstat(file.fileno()).st_size or limit
        return file.read(min(size, limit) + 1)


def read_text(path: Path, shown: str | None = None) -> Text:
    """A case file, or other data of that size, in whichever Unicode encoding it was saved."""
    data = read_bytes(path, MAX_CASE_FILE, shown)
    if len(data) > MAX_CASE_FILE:
        raise GolfcheckError("the file is over the limit of 64 MiB; split it", shown or path)
    return decode_text(data, shown or str(path))


def decode_text(data: bytes, shown: str) -> Text:
    mark, encoding = _mark_and_encoding(data)
    body = data[len(mark) :]
    try:
        return Text(body.decode(encoding), encoding, mark)
    except UnicodeDecodeError as error:
        line = body[: error.start].decode(encoding).count("\n") + 1
        cause = f"byte 0x{body[error.start]:02X} is not valid {encoding.upper()}"
        raise GolfcheckError(f"{cause}; save the file as UTF-8", shown, line) from None


def _mark_and_encoding(data: bytes) -> tuple[bytes, str]:
    """Go by the byte order mark, or by the zero bytes of unmarked UTF-16, or else take UTF-8."""
    for mark, encoding in _MARKS.items():
        if data.startswith(mark):
            return mark, encoding
    if data[:1] == b"\0":
        return b"", "utf-16-be"
    if data[1:2] == b"\0":
        return b"", "utf-16-le"
    return b"", "utf-8"


class Changed(GolfcheckError):
    """Someone else saved the file after it was read, so it was left as they saved it."""


def write_atomically(path: Path, data: bytes, *, replacing: bytes | None = None) -> None:
    """Create or replace a file. It keeps its owner and permissions, and a link to it stays a link.

    With `replacing`, raises Changed unless that is still the file's content.
    """
    target = path.resolve()
    draft = target.with_name(f".golfcheck-{os.urandom(6).hex()}.tmp")
    with explained("write", path):
        if target.exists() and not target.is_file():  # such as /dev/stdout, which must stay
            path.write_bytes(data)
            return
        target.parent.mkdir(parents=True, exist_ok=True)
        try:
            with draft.open("xb") as file:
                if target.exists():
                    _take_after(target, draft, path)
                file.write(data)
                file.flush()
                os.fsync(file.fileno())
            if replacing is not None and not _still_holds(target, replacing):
                cause = "it was saved by something else meanwhile, so it was left alone"
                raise Changed(cause, path)
            draft.replace(target)
        finally:
            draft.unlink(missing_ok=True)


def check_writable(path: Path) -> None:
    """Raise now what `write_atomically` would, and leave nothing behind."""
    from tempfile import NamedTemporaryFile  # which is slow to import

    target = path.resolve()
    with explained("write", path):
        if target.is_dir():
            raise GolfcheckError("it is a folder; name a file", path)
        if path.exists() and not path.is_file():
            return
        folder = next(parent for parent in target.parents if parent.exists())
        with NamedTemporaryFile(dir=folder) as draft:
            if target.exists():
                _take_after(target, Path(draft.name), path)


def _take_after(target: Path, draft: Path, shown: Path) -> None:
    """Renaming needs only the folder's permission, so the file's own are heeded here."""
    status = target.stat()
    if not (status.st_mode & _ANYONE_MAY_WRITE and os.access(target, os.W_OK)):
        raise GolfcheckError("it is read-only, so it was left alone", shown)
    if status.st_nlink > 1:
        cause = "it has hard links, which replacing it would break, so it was left alone"
        raise GolfcheckError(f"{cause}; use a symbolic link or a copy", shown)
    own = draft.stat()
    if (own.st_uid, own.st_gid) != (status.st_uid, status.st_gid):
        with explained("keep the owner and group of", shown):
            os.chown(draft, status.st_uid, status.st_gid)
    draft.chmod(stat.S_IMODE(status.st_mode))


def _still_holds(path: Path, content: bytes) -> bool:
    """The stamp is looked at last, so that only a save in the next instant could be missed."""
    before = stamp_of(path.parent, path.name)
    if not path.exists() or path.read_bytes() != content:
        return False
    return stamp_of(path.parent, path.name) == before


@contextmanager
def locked(folder: Path) -> Iterator[None]:
    """Keep other golfcheck processes from changing the folder's files meanwhile."""
    # The folder itself is locked, so no lock file is left behind, and a crash frees it.
    with explained("lock", folder):
        handle = os.open(folder, os.O_RDONLY)
    try:
        fcntl.flock(handle, fcntl.LOCK_EX)
        yield
    finally:
        os.close(handle)
