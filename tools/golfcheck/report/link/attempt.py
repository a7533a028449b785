"""The state of a page of Attempt This Online, and the address that holds it.

The format is that of frontend/lib/urls.ts in the site's source.
"""

import json
import zlib
from base64 import b64encode, urlsafe_b64encode
from dataclasses import dataclass

_ADDRESS = "https://ato.pxeger.com/run?1="


@dataclass(frozen=True, kw_only=True)
class Attempt:
    """The site runs the header, the code and the footer as one file, with newlines between."""

    language: str
    code: bytes
    header: bytes = b""
    footer: bytes = b""
    flags: tuple[str, ...] = ()  # of the interpreter or compiler
    stdin: bytes = b""
    argv: tuple[bytes, ...] = ()
    runner: str = ""  # a Bash script to run in place of the language's own, which takes no flags

    @property
    def address(self) -> str:
        from msgspec import msgpack

        header = self.header
        code = self.code
        if _field(code)[1] == "base64":
            # On opening a page, the site resets the code's encoding to UTF-8, but not the header's.
            header = stacked(header, code)
            code = b""
        fields = [
            self.language,
            self.runner or _list(self.flags),
            *_field(header),
            *_field(code),
            *_field(self.footer),
            _list(tuple(word.decode(errors="replace") for word in self.argv)),
            *_field(self.stdin),
        ]
        if self.runner:
            fields.append("utf-8")  # the runner's encoding, whose presence marks it as one
        deflated = zlib.compress(msgpack.encode(fields), 9, wbits=-15)
        return _ADDRESS + urlsafe_b64encode(deflated).decode().rstrip("=")


def stacked(*parts: bytes) -> bytes:
    """Those that are not empty, one below another."""
    return b"\n".join(filter(None, parts))


def _field(data: bytes) -> tuple[str, str]:
    """Its text, and the name of that text's encoding."""
    try:
        return data.decode(), "utf-8"
    except UnicodeDecodeError:
        return b64encode(data).decode(), "base64"


def _list(words: tuple[str, ...]) -> str:
    if not words:
        return ""
    return json.dumps(words, ensure_ascii=False)
