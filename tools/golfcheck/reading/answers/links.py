"""The code in a post's links to Try It Online. Nothing is fetched: a link holds it, compressed.

The site turns tabs into spaces and drops control characters, so a link may be the only true copy.
"""

import base64
import re
import zlib
from collections.abc import Iterator

from golfcheck.core.files import MAX_SOURCE

_LINK = r"https?://tio\.run/##([\w@/+-]+)"
_BETWEEN_FIELDS = b"\xff"
_PLACE_OF_CODE = 2  # after the language and the header


def linked_code(post: str) -> Iterator[str]:
    for link in re.finditer(_LINK, post):
        try:
            packed = base64.b64decode(link[1].replace("@", "+") + "==")
            state = zlib.decompressobj(-zlib.MAX_WBITS).decompress(packed, MAX_SOURCE)
            yield state.split(_BETWEEN_FIELDS)[_PLACE_OF_CODE].decode()
        except (ValueError, IndexError, zlib.error):
            continue


def looks_the_same(linked: str, shown: str) -> bool:
    """Whether they differ only in what a page cannot show."""
    unseen = r"[\x00-\x20\x7f-\xa0\xad]"
    return re.sub(unseen, "", linked) == re.sub(unseen, "", shown)
