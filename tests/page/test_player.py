"""The player in a report."""

import csv

import pytest
from playwright.sync_api import expect

POSITIONS = """markers => markers.map(marker => {
    const { e, f } = marker.transform.baseVal.consolidate().matrix;
    return [marker.dataset.player, e / 100, f / 100];
})"""


def seek_to_the_end(page):
    page.get_by_label("Time").focus()
    page.keyboard.press("End")


def test_it_plays_and_pauses(open_page):
    page = open_page("odd")
    page.get_by_label("Speed").select_option("8")
    page.get_by_role("button", name="Play").click()
    expect(page.locator("#time")).not_to_have_text("0.0 s")
    page.get_by_role("button", name="Pause").click()
    paused = page.locator("#time").text_content()
    page.wait_for_timeout(200)
    assert page.locator("#time").text_content() == paused


@pytest.mark.parametrize("time", ["0", "2.5", "7.3"])
def test_after_a_seek_the_players_are_where_export_has_them(folder, open_page, time):
    page = open_page("odd")
    page.get_by_label("Time").fill(time)
    champion = page.locator("#fields figure").last
    drawn = champion.locator("[data-player]").evaluate_all(POSITIONS)
    with open(folder / "best.csv") as table:
        rows = {row["player"]: row for row in csv.DictReader(table) if row["time"] == time}
    assert len(drawn) == len(rows) == 32
    for player, x, y in drawn:
        expected = (float(rows[player]["x"]), float(rows[player]["y"]))
        assert (x, y) == pytest.approx(expected, abs=0.006)


def test_the_example_shows_the_change_and_says_who_won(open_page):
    page = open_page("zombies")
    expect(page.locator("h1")).to_contain_text("up from")
    expect(page.locator(".outcome").first).to_be_hidden()
    seek_to_the_end(page)
    expect(page.locator(".outcome")).to_contain_text(["Zombies win at", "Survivors win at"])
    expect(page.locator(".outcome").first).to_be_visible()


def test_the_key_tells_things_apart_and_they_have_their_sides_colours(open_page):
    def look(page, name):
        shape = page.locator("#key li", has_text=name).locator("path")
        return [shape.get_attribute(part) for part in ("d", "fill", "stroke")]

    page = open_page("zombies")
    assert look(page, "died")[0] != look(page, "escaped")[0]
    expect(page.locator("#key")).to_contain_text("health")
    assert page.locator("#fields figure").first.locator("g.meter").count() == 11

    page = open_page("flags")
    for side, colour in [("red", "#d53e1f"), ("blue", "#0072b2")]:
        assert look(page, f"{side}.flag")[1] == look(page, f"{side}.half")[1] == colour


def test_doors_cones_shots_and_blows_are_drawn_and_explained(open_page):
    page = open_page("heist")
    expect(page.locator("#key")).to_contain_text("door, faint while open")
    expect(page.locator("#key")).to_contain_text("sight")
    assert page.locator("#fields figure").first.locator("path.door").count() == 1

    page = open_page("arena")
    expect(page.locator("#key")).to_contain_text("an action that is ready")
    drawn = {"path.item": 0, "path.blow": 0}
    for tenths in range(0, 80, 2):
        page.get_by_label("Time").fill(f"{tenths / 10:g}")
        for kind in drawn:
            drawn[kind] += page.locator(f"#fields {kind}").count()
    assert all(drawn.values()), drawn


def test_conditions_are_chosen_by_name_and_the_unseen_are_marked(open_page):
    page = open_page("all-rounder")
    expect(page.locator("#example")).to_have_value("athletes")
    page.locator("#example").select_option("moor (unseen)")
    expect(page.locator("#fields figcaption").first).to_contain_text("runners 16")


def test_the_slider_holds_the_time_while_it_is_held(open_page):
    page = open_page("odd")
    page.get_by_role("button", name="Play").click()
    page.get_by_label("Time").hover()
    page.mouse.down()
    held = page.locator("#time").text_content()
    page.wait_for_timeout(400)
    assert page.locator("#time").text_content() == held
    page.mouse.up()
    expect(page.locator("#time")).not_to_have_text(held)


def test_the_slider_agrees_with_the_clock_after_back(folder, open_page):
    page = open_page("odd")
    page.get_by_label("Time").fill("7")
    page.goto((folder / "pack.html").as_uri())
    page.go_back()
    page.wait_for_timeout(200)
    slider = float(page.get_by_label("Time").input_value())
    assert page.locator("#time").text_content() == f"{slider:.1f} s"
