"""The scorecard, in a real browser."""

import re
import shutil
from dataclasses import replace
from itertools import combinations

import pytest

from conftest import Folder
from golfcheck import Case, Failure, Report, Verdict
from golfcheck.judge.history.scores import Milestone
from golfcheck.report.page import Scorecard
from golfcheck.report.page import page as page_of
from golfcheck.report.standings import Standings, View
from histories import DOUBLE, golf
from installed import do_without, need_command
from reports import answer, problem

_BROWSERS = ("chromium", "chromium-browser", "google-chrome")
_QUIET = ["--disable-gpu", "--disable-quic", "--disable-background-networking"]


@pytest.fixture(scope="module")
def browser():
    driver = pytest.importorskip("playwright.sync_api")
    path = next(filter(None, map(shutil.which, _BROWSERS)), None)
    if not path:
        do_without("there is no Chromium on PATH")
    with driver.sync_playwright() as playwright:
        yield playwright.chromium.launch(executable_path=path, args=_QUIET)


TAKEN = {
    "tab.py": b"def f(x):\n\treturn x*2",
    "crlf.py": b"def f(x):\r\n return x*2\r\n",
    "newline.py": b"lambda x:x*2  \n",
    "marks.py": "\ufefflambda x:x*2#↵·\\t\xa0\x1b🦊</script>&amp;".encode(),
    "latin.py": b"#coding:L1\nlambda x:x*2#\xe9\xff",
}


@pytest.fixture(scope="module")
def scorecard(browser, tmp_path_factory):
    ws = Folder(tmp_path_factory.mktemp("club"))
    about = "title: Double <b>it</b>\ndescription: Twice the number.\npar: 13\n"
    ws.problem(DOUBLE + about, "def solve(x):\n    return 2 * x\n")
    golf(ws, "lambda x : x * 2", "lambda x:6", "lambda x:x * 2", file="golf/p/ann.py")
    ws.write("golf/p/ann.py", "lambda x:x*2")
    ws.write("golf/p/bob.py", "lambda x:x*2#\x1b</script>" + "w" * 100 + "\n")
    flip = "title: Flip\ncases: [{args: [[[1, 2], [3, 3]]], expect: [[2, 1], [3, 3]]}]"
    ws.problem(flip, name="é q", ann="lambda g:[r[::-1]for r in g]", cy="lambda g:g")
    html = ws.cli("table", "--format", "html", "--show-code", "--no-cache").stdout
    return ws.write("index.html", html).as_uri()


@pytest.fixture(scope="module")
def tab(browser):
    """One for all the tests, since each would take a second to open. It notes any trouble."""
    page = browser.new_page(has_touch=True, permissions=["clipboard-read", "clipboard-write"])
    trouble = []
    page.on("pageerror", lambda error: trouble.append(error))
    page.on("console", lambda message: trouble.append(message.text))
    page.on("request", lambda sent: "/index.html" in sent.url or trouble.append(sent.url))
    return page, trouble


@pytest.fixture
def blank(tab):
    """An empty tab, in which a page must neither log an error nor fetch anything."""
    page, trouble = tab
    trouble.clear()
    page.goto("about:blank")
    page.set_viewport_size({"width": 1280, "height": 720})
    page.emulate_media(color_scheme="light")
    yield page
    assert trouble == []


@pytest.fixture
def page(blank, scorecard):
    blank.goto(scorecard)
    return blank


@pytest.fixture
def show(blank, tmp_path):
    """Opens the page of reports that were made by hand."""

    def show(*problems, at="", milestones=None, **view):
        standings = Standings(Report(problems), View(show_code=True, **view))
        (tmp_path / "index.html").write_text(page_of(Scorecard("", standings, milestones or {})))
        blank.goto("about:blank")
        blank.goto((tmp_path / "index.html").as_uri() + at)
        return blank

    return show


def names(page):
    return page.locator("#answers td.answer a:visible").all_text_contents()


def sizes(page):
    return page.locator("#answers td.size:visible").all_text_contents()


def test_sorting_is_by_number_and_keeps_a_wrong_answer_last(page):
    assert sizes(page) == ["12", "124", "28", "10"]
    page.get_by_role("button", name="bytes").click()
    assert sizes(page) == ["12", "28", "124", "10"]
    page.get_by_role("button", name="bytes").click()
    assert sizes(page) == ["124", "28", "12", "10"]
    assert page.locator("th[aria-sort=descending]").text_content() == "bytes"


def test_a_search_needs_every_word_and_can_keep_to_the_best(page):
    page.get_by_role("searchbox").fill("ANN flip")
    assert sizes(page) == ["28"]
    assert page.locator("#count").text_content() == "1 of 4 rows"
    page.get_by_role("searchbox").fill("")
    page.get_by_label("Best only").check()
    assert sizes(page) == ["12", "28"]


def test_a_bar_ends_before_the_mark_only_under_par(page):
    under, over = page.locator(".bar:not(.no-par)").all()
    share = under.locator("i").bounding_box()["width"] / over.locator("i").bounding_box()["width"]
    assert share == pytest.approx(12 / 13, abs=0.01)
    assert [bar.locator("b").count() for bar in (under, over)] == [0, 1]


def test_the_keyboard_finds_opens_and_leaves_a_problem(page):
    page.keyboard.press("/")
    page.keyboard.type("flip")
    for _ in range(9):  # past the check box and the seven headings
        page.keyboard.press("Tab")
    page.keyboard.press("Enter")
    assert page.locator("h1:focus").text_content() == "Flip"
    assert page.locator("#overview").is_hidden()
    page.keyboard.press("Escape")
    assert page.locator("#answers a:focus").text_content() == "Flip"
    assert sizes(page) == ["28", "10"]


def test_a_problem_shows_its_statement_sources_evidence_and_history(page):
    page.get_by_role("cell", name="bob.py").click()
    view = page.locator(".problem:visible")
    assert view.locator("h1").text_content() == "Double <b>it</b>"
    for text in ("Twice the number.", "return 2 * x", "Verified on 2 written cases"):
        assert text in view.text_content()
    assert view.locator("mark").all_text_contents() == ["\\x1b", "↵"]
    assert view.locator(".k").first.text_content() == "lambda"
    assert view.locator(".chart").get_attribute("aria-label") == "Best over time: 16, none, 14, 12"


def test_a_wrong_grid_is_a_picture(page):
    page.get_by_role("link", name="Flip").first.click()
    captions = page.locator(".problem:target figure:has(svg) figcaption").all_text_contents()
    assert captions == ["input 2×2", "expected 2×2", "got 2×2, 2 wrong"]


def test_nothing_overflows_a_phone_and_dark_mode_is_dark(page):
    page.set_viewport_size({"width": 320, "height": 640})
    page.emulate_media(color_scheme="dark")
    for view in ("overview", "p-p", "golf/~e9~~20~q/cy.py"):
        page.evaluate(f"location.hash = '{view}'")
        assert page.evaluate("document.documentElement.scrollWidth") == 320
    background = page.evaluate("getComputedStyle(document.body).backgroundColor.match(/\\d+/g)")
    assert max(map(int, background)) < 40


def test_outside_git_the_page_does_without_charts(ws):
    need_command("git")
    done = ws.problem(DOUBLE, a="lambda x:x*2").cli("table", "--format", "html")
    assert done.returncode == 0
    assert "Verified on 2 written cases." in done.stdout
    assert "Best over time" not in done.stdout
    assert "not in a git repository" in done.stderr


SOURCES = problem("p", *(answer(n, len(source), source=source) for n, source in TAKEN.items()))
HANDS = {"mouse": "click", "touch": "tap", "keyboard": "press"}


def use(control, hand):
    getattr(control, HANDS[hand])(*["Enter"] if hand == "keyboard" else [])


def clipboard(page):
    """The text on it as bytes. It is then emptied, so that the next copy cannot pass unmade."""
    read = "navigator.clipboard.readText().then(text => [...new TextEncoder().encode(text)])"
    data = bytes(page.evaluate(read))
    page.evaluate("navigator.clipboard.writeText('nothing')")
    return data


@pytest.mark.parametrize("hand", HANDS)
def test_copy_and_download_give_the_exact_bytes(show, hand):
    page = show(SOURCES, at="#p-p")
    for name, source in TAKEN.items() if hand == "touch" else [("crlf.py", TAKEN["crlf.py"])]:
        card = page.locator(f"[id='golf/p/{name}']")
        with page.expect_download() as download:
            use(card.get_by_role("link", name="Download"), hand)
        assert download.value.suggested_filename == name
        assert download.value.path().read_bytes() == source
        if name == "latin.py":
            assert card.get_by_role("button").count() == 0
            assert "not UTF-8" in card.locator("output").text_content()
        else:
            use(card.get_by_role("button", name="Copy"), hand)
            card.get_by_text("Copied.").wait_for()
            assert clipboard(page) == source


def test_code_that_is_selected_by_hand_is_copied_without_its_marks(show):
    page = show(SOURCES, at="#p-p")
    for name in TAKEN.keys() - {"latin.py"}:
        page.locator(f"[id='golf/p/{name}'] pre").select_text()
        page.keyboard.press("Control+c")
        assert clipboard(page) == TAKEN[name]
    page.locator("[id='golf/p/newline.py'] .k").click(click_count=3)
    page.keyboard.press("Control+c")
    assert clipboard(page) == TAKEN["newline.py"]


def test_copy_works_where_the_browser_refuses_the_newer_way(show):
    page = show(SOURCES, at="#golf/p/crlf.py")
    page.evaluate("() => { navigator.clipboard.writeText = undefined; }")
    page.locator(":target .copy").click()
    page.evaluate("delete navigator.clipboard.writeText")
    assert clipboard(page) == TAKEN["crlf.py"]


CLUB = (
    problem(
        "p",
        *(answer("ann.py", 10), answer("bob.py", 11), answer("cy.c", 30), answer("di.cpp", 40)),
        answer("eve.py", 5, verdict=Verdict.WRONG),
        pars=(("python", 12), ("c", 28)),
    ),
    problem("q", answer("bob.rb", 5, verdict=Verdict.WRONG)),
)


def test_each_language_has_its_own_ranks_and_par(show):
    page = show(*CLUB)
    assert names(page) == ["ann.py", "bob.py", "eve.py", "cy.c", "di.cpp", "bob.rb"]
    assert page.locator("td.rank").all_text_contents() == ["1", "2", "", "1", "1", ""]
    assert page.locator("td.gap").all_text_contents() == ["-2", "-1", "", "+2", "", ""]
    assert page.locator("td.answer:has(.star) a").all_text_contents() == ["ann.py"]


def test_best_only_keeps_the_best_matches_and_problems_whose_answers_all_fail(show):
    page = show(*CLUB, at="?best=1")
    assert names(page) == ["ann.py", "cy.c", "di.cpp", "bob.rb"]
    searches = {"bob": ["bob.py", "bob.rb"], "eve": ["eve.py"], "C++": ["di.cpp"], "c": ["cy.c"]}
    for words, found in searches.items():
        page.get_by_role("searchbox").fill(words)
        assert names(page) == found


def test_filters_and_sorting_outlast_a_visit_to_an_answer_and_a_reload(show):
    page = show(*CLUB, by="golfer")

    page.get_by_label("Language", exact=True).select_option("Python")
    for table, heading in (("#answers", "bytes"), ("#golfers", "golfer")):
        page.locator(table).get_by_role("button", name=heading).dblclick()
    page.get_by_role("searchbox").fill("pass .")
    page.locator("#answers td.size", has_text="11").click()
    assert page.locator("article:target h3:focus").text_content() == "bob.py"
    page.reload()
    assert page.locator("article:target").is_visible() and page.title().startswith("p - ")
    page.go_back()
    assert names(page) == ["bob.py", "ann.py"]
    assert page.locator("td.golfer").all_text_contents() == ["eve", "di", "cy", "bob", "ann"]


def test_the_page_says_what_its_flags_left_out(show):
    page = show(*CLUB, best=True, score="chars", languages=("python",))
    assert page.locator("#scope").text_content() == (
        "Only Python. Only each problem's best answer. Ranked by characters; par is in bytes. "
        "That leaves out 1 failing answer."
    )
    labels = page.locator("#overview dt").all_text_contents()
    assert labels == ["solved", "chars", "against par, in bytes"]


def test_the_labels_of_a_chart_never_collide_and_a_lost_record_is_shown(show, blank):
    blank.set_viewport_size({"width": 320, "height": 640})
    histories = [[1000 + n % 3 for n in range(length)] + [999, 1001] for length in (1, 6, 60)]
    steps = ([Milestone("abcdef0", "2025-01-02", n) for n in [*h, None]] for h in histories)
    milestones = {"p": dict(zip(("c", "ruby", "python"), steps, strict=True))}
    page = show(problem("p", answer("a.py", 1002)), at="#p-p", milestones=milestones)
    assert page.get_by_text("The record, 999, was set on 2025-01-02").count() == 3
    boxes = "labels => labels.map(label => label.getBoundingClientRect().toJSON())"
    for chart in page.locator(".chart").all():
        assert "999" in chart.locator("text").all_text_contents()
        for a, b in combinations(chart.locator("text").evaluate_all(boxes), 2):
            gaps = (max(a[s] - b[e], b[s] - a[e]) for s, e in (("x", "right"), ("y", "bottom")))
            assert max(gaps) >= 0


LONG = "Maximiliana_Wolfeschlegelsteinhausen_the_Third"
WIDE = Failure(Case((list(range(1000, 1030)),), expected="x" * 90), "x" * 80 + "y" * 10)
CONTEST = (
    problem("Task 10", answer(f"{LONG}.py", 12345), answer("Ann Lee.c", 9), answer("bob.rb", 10)),
    problem("Task 2", answer("bob.py", 5, verdict=Verdict.WRONG, failure=WIDE), title=LONG),
)
# The elements that are shown, and that reach past the screen or hide some of what they hold.
OUT_OF_REACH = """() => [...document.querySelectorAll("main *:not(svg *)")]
  .filter((e) => e.checkVisibility() && e.textContent.trim())
  .filter((e) => e.getBoundingClientRect().right > document.documentElement.clientWidth + 0.5
    || (e.clientWidth && e.scrollWidth > e.clientWidth + 1))
  .map((e) => e.outerHTML.slice(0, 80))"""
LINES = """(element) => {
  const range = document.createRange();
  range.selectNodeContents(element);
  return new Set([...range.getClientRects()].map((box) => box.bottom)).size;
}"""


@pytest.fixture
def phone(show, blank):
    blank.set_viewport_size({"width": 320, "height": 568})
    return show


def reach(page, control, hand):
    """Work a control with a finger, or with no key but Tab and Enter."""
    if hand == "touch":
        control.tap()
        return
    for _ in range(40):
        page.keyboard.press("Tab")
        if control.evaluate("element => element === document.activeElement"):
            page.keyboard.press("Enter")
            return
    pytest.fail("Tab does not reach it")


@pytest.mark.parametrize("hand", ["touch", "keyboard"])
def test_on_a_phone_a_chart_gives_its_dates_and_commits(phone, hand):
    steps = [Milestone("abcdef012", "2025-01-02", 20), Milestone("1234567ab", "2025-03-04", 9)]
    page = phone(problem("p", answer("a.py", 9)), milestones={"p": {"python": steps}})
    reach(page, page.locator("#answers .name a"), hand)
    reach(page, page.get_by_text("Dates and commits"), hand)
    assert page.locator(".history li:visible").all_inner_texts() == [
        "20 2025-01-02, commit abcdef0",
        "9 2025-03-04, commit 1234567",
    ]
    assert page.evaluate(OUT_OF_REACH) == []


@pytest.mark.parametrize("hand", ["touch", "keyboard"])
def test_on_a_phone_names_failures_and_the_search_are_in_reach(phone, hand):
    page = phone(*CONTEST, by="golfer")
    for width in (390, 360, 320):
        page.set_viewport_size({"width": width, "height": 568})
        assert page.evaluate(OUT_OF_REACH) == []
    for name in page.locator("td.golfer, td.answer a").filter(has_text="Ann Lee").all():
        assert name.evaluate(LINES) == 1
    search = page.get_by_role("searchbox")
    assert search.bounding_box()["y"] < page.locator("#golfers").bounding_box()["y"] < 568
    reach(page, search, hand)
    page.keyboard.type("bob")
    assert page.locator("td.golfer:visible").all_text_contents() == ["bob"]
    reach(page, page.get_by_role("link", name="bob.py"), hand)
    assert "xxy" in page.locator("article:target .account:visible").text_content()
    reach(page, page.get_by_text("In full"), hand)
    assert WIDE.got in page.locator("article:target details").inner_text()
    assert page.evaluate(OUT_OF_REACH) == []


@pytest.mark.parametrize("hand", ["touch", "keyboard"])
def test_on_a_phone_points_are_explained_and_numbers_sort_by_value(phone, hand):
    page = phone(*(replace(task, title=None) for task in CONTEST), by="golfer")
    assert "1,000 points × the best size ÷ its own size" in page.locator("#points").inner_text()
    tasks = page.locator("#answers tbody .name:visible")
    assert tasks.all_inner_texts() == ["Task 2", "Task 10"]
    heading = page.get_by_role("button", name="problem")
    reach(page, heading, hand)
    assert tasks.all_inner_texts() == ["Task 2", "Task 10"]
    use(heading, hand)
    assert tasks.all_inner_texts() == ["Task 10", "Task 2"]


def luminance(colour):
    """As WCAG defines it."""
    channels = [int(number) / 255 for number in re.findall(r"\d+", colour)]
    linear = [c / 12.92 if c <= 0.04045 else ((c + 0.055) / 1.055) ** 2.4 for c in channels]
    return 0.2126 * linear[0] + 0.7152 * linear[1] + 0.0722 * linear[2]


def test_the_star_has_the_contrast_that_text_needs(phone):
    page = phone(*CONTEST)
    for scheme in ("light", "dark"):
        page.emulate_media(color_scheme=scheme)
        star = page.locator("#answers .star").evaluate("e => getComputedStyle(e).color")
        ground = page.locator("#answers").evaluate("e => getComputedStyle(e).backgroundColor")
        darker, lighter = sorted(map(luminance, (star, ground)))
        assert (lighter + 0.05) / (darker + 0.05) >= 4.5


def test_on_a_phone_a_selection_past_the_end_of_the_code_copies_only_the_code(phone):
    page = phone(SOURCES, at="#golf/p/newline.py")
    code = page.locator(":target code").first.bounding_box()
    below = page.locator(":target footer").bounding_box()
    start = code["x"] + 1, code["y"] + 5
    page.mouse.move(*start)
    page.mouse.down()
    page.mouse.move(below["x"] + 100, below["y"] + 15)
    page.mouse.up()
    page.keyboard.press("Control+c")
    assert clipboard(page) == TAKEN["newline.py"]

    page.touchscreen.tap(*start)
    page.mouse.dblclick(*start)  # which selects a word, as a long press does
    for _ in range(3):
        page.keyboard.press("Shift+ArrowDown")
    assert "Verified" in page.evaluate("getSelection().toString()")
    page.keyboard.press("Control+c")
    assert clipboard(page) == TAKEN["newline.py"]
