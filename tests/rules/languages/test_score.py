import pytest

from golfcheck.rules.languages.code_pages import code_pages
from golfcheck.rules.languages.score import score
from golfcheck.rules.languages.table import language_of


def count(source, file="a.py"):
    return score(file, source if isinstance(source, bytes) else source.encode(), language_of(file))


def test_crlf_counts_and_could_be_saved():
    result = count(b"x=4\r\nprint(x)")
    assert (result.bytes, result.notes) == (13, ("CRLF costs 1 byte, which could be saved",))


def test_a_mark_and_a_final_newline_count():
    result = count(b"\xef\xbb\xbf1\n")
    assert result.bytes == 5
    assert ["mark costs 3" in result.notes[0], "newline costs 1" in result.notes[1]] == [True, True]


def test_characters_are_code_points():
    result = count('print("🦊")')
    assert (result.bytes, result.chars, result.notes) == (13, 10, ())


@pytest.mark.parametrize(
    "name", ["05ab1e", "charcoal", "jelly", "husk", "brachylog", "vyxal", "vyxal3"]
)
def test_each_character_of_a_code_page_is_one_byte(name):
    page = code_pages()[name].characters
    assert len(set(page)) == count(page, f"a.{name}").bytes == 256


@pytest.mark.parametrize(
    ("source", "file", "size"),
    [
        ("RÄ⁺Ṁ×€", "a.jelly", 6),
        ("§ụṿ", "a.jelly", 3),
        ("↖↙", "a.brachylog", 2),
        ("ƛ꘍;∑", "a.vy", 4),
        ("ᵃ+ᵇ", "a.vy3", 3),
        ("Ｐ×⁵█", "a.charcoal", 6),
        ("é", "a.charcoal", 1),
        ("\u407f\u4080🦊", "a.charcoal", 3 + 4 + 4),
    ],
)
def test_counts_are_the_languages_own(source, file, size):
    assert count(source, file).bytes == size


@pytest.mark.parametrize(
    ("saved", "file", "text"),
    [
        (b"R\xe2\x7f\xaf", "a.jelly", "RÄ¶Ḥ"),
        (b"\xd0\xaa\xb5\xff\xa5\x08a", "a.charcoal", "Ｐ×⁵█a"),
        (b"\xff\xc1\xb9\x0a\xff", "a.charcoal", "🦊"),
        # These are valid UTF-8 too.
        (b"\x112", "a.jelly", "×2"),
        (b"\r\n", "a.jelly", "Æ½"),
        (b"\xc3\xa9", "a.jelly", "Ḟʋ"),
        (b'"ab"\t', "a.05ab1e", '"ab"θ'),
        (b"\x11a", "a.charcoal", "←a"),
        (b"\x05", "a.husk", "↔"),
        (b"\x1a^_`", "a.vy", "ɾ^_`"),
        (b"\x00+\x01", "a.vy3", "ᵃ+ᵇ"),
    ],
)
def test_a_file_saved_in_its_code_page_runs_as_its_characters(saved, file, text):
    assert language_of(file).decoded(saved).decode() == text
    assert count(saved, file).bytes == len(saved)


def test_vyxal_has_ascii_in_place_since_2_22():
    assert code_pages()["vyxal"].characters[0x5C:0x62] == "\\]^_`a"


@pytest.mark.parametrize(("saved", "verdict"), [(b"\x11", "wrong"), (b"\x11\x11", "pass")])
def test_the_interpreter_is_given_the_characters_of_a_file_in_its_code_page(ws, saved, verdict):
    """Here `cat` stands in for Jelly, so what it prints is the file that it was given."""
    ws.write("golfcheck.yaml", 'languages: {jelly: {run: "cat {source}"}}')
    ws.problem("cases: [{stdout: ××}]").write("golf/p.jelly", saved)
    assert ws.verdicts() == {"p.jelly": verdict}


@pytest.mark.parametrize(
    ("text", "file"),
    [('"🦊\t"', "a.05ab1e"), ("█", "a.charcoal"), ("+\r\n", "a.jelly"), ("Ḥ\t", "a.jelly")],
)
def test_a_file_that_was_typed_stays_utf8_though_the_page_lacks_a_character(text, file):
    assert language_of(file).decoded(text.encode()).decode() == text


@pytest.mark.parametrize("file", ["a.jelly", "a.charcoal"])
def test_a_newline_stands_for_the_pilcrow(file):
    assert count("1\n2¶3", file).bytes == 5


@pytest.mark.parametrize(
    ("source", "file", "size"), [("€🦊", "a.05ab1e", 7), ("é€", "a.retina", 5)]
)
def test_a_character_outside_the_page_means_utf8_and_is_named(source, file, size):
    result = count(source, file)
    assert result.bytes == size
    assert source[1] in result.notes[0]


def test_retina_is_latin_1_however_it_is_saved():
    assert count("¶é", "a.retina").bytes == count(b"\xb6\xe9", "a.retina").bytes == 2
