"""One awkward workspace, in every format."""

import csv
import io
import json
import re
from html.parser import HTMLParser
from xml.etree import ElementTree

import pytest

from conftest import Folder
from golfcheck.report import ci, rankings
from golfcheck.report.page import Scorecard, page
from golfcheck.report.readme_table import block
from golfcheck.report.standings import Standings, View

RAW = "=<script>\"'|`&,%0A]]>##[error]\x1b[2J\r\n::error::\uffff"
SHOWN = "=<script>\"'|`&,%0A]]>##[error]\\x1b[2J\\r\\n::error::\\uffff"


@pytest.fixture(scope="module")
def report(tmp_path_factory):
    ws = Folder(tmp_path_factory.mktemp("awkward"))
    case = {"name": RAW, "args": [3], "expect": 6}
    about = {"title": RAW, "description": RAW, "source": "javascript:alert(1)", "cases": [case]}
    ws.write("cases/::p.yaml", json.dumps(about))
    ws.write(f"golf/::p/{RAW}.py", "lambda x:6#</code></pre><script>\x1b")
    ws.write(f"golf/::p/{RAW}!.py", f"print({RAW!r},flush=1);open(1,'wb').write(b'\\x80\\0')")
    ws.write("golf/::p/=1+1.py", "lambda x:x+3")
    return ws.verify(cache=False)


@pytest.fixture(params=["problem", "golfer"])
def standings(request, report):
    return Standings(report, View(by=request.param, show_code=True))


def is_printable(text):
    return text.replace("\n", "").isprintable()


def test_in_a_terminal(standings):
    text = rankings.as_text(standings)
    assert is_printable(text)
    assert SHOWN in text


def test_in_markdown_and_in_the_block_of_a_readme(standings):
    for text in (rankings.as_markdown(standings), block(standings, ".")):
        assert is_printable(text)
        assert "=&lt;script&gt;" in text
        unescaped = re.sub(r"\\.", "", text.split("\n\n")[0])
        assert len({line.count("|") for line in unescaped.split("\n")}) == 1
        assert not set("<`") & set(unescaped)


def test_in_csv(standings):
    text = rankings.as_csv(standings)
    cells = [cell for row in csv.reader(io.StringIO(text)) for cell in row]
    assert is_printable(text)
    assert {"'=1+1", f"'{SHOWN}"} <= set(cells)
    assert not any(cell.startswith("=") for cell in cells)


def test_in_json(standings):
    text = rankings.as_json(standings)
    assert is_printable(text)
    assert f"golf/::p/{RAW}.py" in [result["file"] for result in json.loads(text)["results"]]


def test_in_junit(report):
    root = ElementTree.fromstring(ci.junit(report))
    assert f"golf/::p/{SHOWN}.py" in [test.get("name") for test in root.iter("testcase")]
    assert "\\x80\\x00" in root.find(".//failure").text
    assert root.find(".//script") is None


def test_in_annotations(report):
    log = ci.github(report)
    annotation, stop, *table, resume = log.split("\n")
    properties = annotation.removeprefix("::error ").split("::")[0].split(",")
    assert is_printable(log)
    assert [p.split("=")[0] for p in properties] == ["file", "line", "title"]
    assert "%2C%250A" in properties[0]
    token = stop.removeprefix("::stop-commands::")
    assert resume == f"::{token}::"
    assert token not in "".join(table)


def test_in_the_page(standings):
    html = page(Scorecard(RAW, standings, {}))
    tags, texts, parser = [], [], HTMLParser()
    parser.handle_starttag = lambda name, attributes: tags.append((name, dict(attributes)))
    parser.handle_data = texts.append
    parser.feed(html)
    assert html.isascii()
    assert is_printable(html)
    assert [name for name, _ in tags].count("script") == 1
    assert all(
        a["href"].startswith(("#", "data:application/octet-stream;"))
        for _, a in tags
        if "href" in a
    )
    assert f"{SHOWN}.py" in texts
    assert "lambda x:6#</code></pre><script>\\x1b" in "".join(texts)
