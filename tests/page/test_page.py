"""What a report shows in a browser."""

import json

import pytest
from conftest import JOBS, NAME
from playwright.sync_api import expect

# Whatever is shown and reaches past the window's edge. Only a table of many columns may scroll.
OUT_OF_SIGHT = """() => [...document.querySelectorAll('h1, p, th, td, li, svg, select, .effect')]
    .filter(part => part.checkVisibility() && !part.closest('.scrolls'))
    .filter(part => part.getBoundingClientRect().right > innerWidth + 0.5)
    .map(part => part.outerHTML.slice(0, 80))"""
SMALLEST_CHART_TEXT = """() => Math.min(99, ...[...document.querySelectorAll('.chart text')]
    .filter(text => text.closest('svg').checkVisibility())
    .map(text => text.getAttribute('font-size') * text.closest('svg').getScreenCTM().a))"""


def summary(folder, job):
    return json.loads((folder / job / "summary.json").read_text())


@pytest.mark.parametrize("width", [390, 1280])
@pytest.mark.parametrize("name", [*JOBS, "unrelated"])
def test_every_kind_of_result_is_whole_and_explains_itself(folder, open_page, name, width):
    page = open_page(name, width)
    assert (folder / f"{name}.html").stat().st_size < 2_000_000
    assert page.evaluate("document.documentElement.scrollWidth") <= width
    assert page.evaluate(OUT_OF_SIGHT) == []
    assert page.evaluate(SMALLEST_CHART_TEXT) >= 11
    if name == "audit":
        worst = json.loads((folder / name / "audit.json").read_text())["findings"][0]
        expect(page.get_by_text(worst["text"])).to_be_in_viewport(ratio=0.99)
    else:
        assert page.locator("tbody td").first.is_visible()
    for words in ("The sides are", " if", "What the words mean"):
        expect(page.locator("body")).to_contain_text(words)

    if (folder / name / "summary.json").exists():
        result = summary(folder, name)
        leading = ["survival", "red.wins", "survivors.wins", "thieves.wins"]
        metric = next(name for name in leading if name in result["metrics"])
        row = page.locator("section:has(h2:text-is('Figures')) tbody tr").first
        row.scroll_into_view_if_needed()
        for cell, figures in zip(
            row.locator("td").all(), ["baseline_metrics", "metrics"], strict=True
        ):
            expect(cell).to_contain_text(f"{100 * result[figures][metric]['mean']:.1f}%")
            expect(cell).to_be_in_viewport(ratio=0.99)


def test_a_name_stays_text(open_page):
    page = open_page("odd")
    expect(page.locator("figcaption").first).to_contain_text(f"{NAME} 4")
    assert page.locator("img").count() == 0


def test_a_game_is_told_by_its_own_names(open_page):
    text = open_page("pack").locator("body").inner_text()
    assert "Hunters chase prey" in text and "neural network" in text
    assert "runner" not in text and "array" not in text


def test_a_front_comes_first_with_its_aims_its_points_and_its_champion(folder, open_page):
    page = open_page("trade-off")
    expect(page.locator("header")).to_contain_text("runners.running, where less is better")
    front = page.locator("section").first
    assert front.locator("tbody tr").count() > len(summary(folder, "trade-off")["front"])
    expect(front.locator("tbody")).to_contain_text("champion")
    expect(front.locator("svg.narrow")).to_contain_text("champion")


def test_a_study_opens_on_its_verdict_and_unrelated_runs_are_grouped_by_game(open_page):
    expect(open_page("study").locator("h1")).to_have_text("budget=6 is better than budget=1")
    expect(open_page("unrelated").locator("h2", has_text="Game ")).to_have_count(3)


def test_the_theme_follows_the_system(open_page):
    def lightness(scheme):
        page = open_page("odd", color_scheme=scheme)
        colour = page.evaluate("getComputedStyle(document.body).backgroundColor")
        return int(colour.removeprefix("rgb(").split(",")[0])

    assert lightness("dark") < 50 and lightness("light") > 200


def test_a_line_says_so_only_where_scripts_are_off(open_page):
    expect(open_page("odd", java_script_enabled=False).locator("#no-scripts")).to_be_visible()
    expect(open_page("odd").locator("#no-scripts")).to_have_count(0)
