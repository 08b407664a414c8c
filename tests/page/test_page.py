"""A report in headless Chromium. It needs `chromium` on the path, and `dainte` beside Python."""

import csv
import shutil
import subprocess
import sys
from pathlib import Path

import pytest
from playwright.sync_api import expect, sync_playwright

NAME = "</script><img src=x onerror=alert(1)>"
POSITIONS = """markers => markers.map(marker => {
    const { e, f } = marker.transform.baseVal.consolidate().matrix;
    return [marker.dataset.player, e / 100, f / 100];
})"""


@pytest.fixture(scope="module")
def folder(tmp_path_factory):
    folder = tmp_path_factory.mktemp("report")
    (folder / "odd.toml").write_text(
        f"teams = {{ '{NAME}' = {{ role = 'tagger' }}, runners = {{}} }}"
    )
    for command in [
        "evolve odd.toml --generations 5 --set evolve.test=64 --out run",
        "explain run",
        "report run --out run.html",
        "export run/replays/best.replay --csv best.csv",
    ]:
        subprocess.run(
            [Path(sys.executable).with_name("dainte"), *command.split(), "--quiet"],
            cwd=folder,
            check=True,
        )
    return folder


@pytest.fixture
def page(folder):
    """It has a phone's size, and fails the test if it asks for anything or reports a fault."""
    with sync_playwright() as playwright:
        browser = playwright.chromium.launch(executable_path=shutil.which("chromium"))
        page, faults, address = (
            browser.new_page(viewport={"width": 375, "height": 700}),
            [],
            (folder / "run.html").as_uri(),
        )
        page.on("request", lambda request: request.url == address or faults.append(request.url))
        for event in ("console", "pageerror", "dialog"):
            page.on(event, lambda fault: faults.append(fault))
        page.goto(address)
        yield page
        assert not faults


def test_it_is_small_fits_a_phone_and_keeps_a_name_as_text(folder, page):
    assert (folder / "run.html").stat().st_size < 2_000_000
    assert page.evaluate("document.documentElement.scrollWidth") <= 375
    expect(page.locator("figcaption").first).to_contain_text(f"{NAME} 4")
    assert page.locator("img").count() == 0


def test_it_plays_and_pauses(page):
    page.get_by_label("Speed").select_option("8")
    page.get_by_role("button", name="Play").click()
    expect(page.locator("#time")).not_to_have_text("0.0 s")
    page.get_by_role("button", name="Pause").click()
    paused = page.locator("#time").text_content()
    page.wait_for_timeout(200)
    assert page.locator("#time").text_content() == paused


@pytest.mark.parametrize("time", ["0", "2.5", "7.3"])
def test_after_a_seek_the_players_are_where_export_has_them(folder, page, time):
    page.get_by_label("Time").fill(time)
    drawn = page.locator("figure").last.locator("[data-player]").evaluate_all(POSITIONS)
    with open(folder / "best.csv") as table:
        rows = {row["player"]: row for row in csv.DictReader(table) if row["time"] == time}
    assert len(drawn) == len(rows) == 32
    for player, x, y in drawn:
        assert (x, y) == pytest.approx(
            (float(rows[player]["x"]), float(rows[player]["y"])), abs=0.006
        )
