"""Reports of every kind, and a browser. They need `chromium` and `dainte` on the path."""

import shutil
import subprocess

import pytest
from playwright.sync_api import sync_playwright

NAME = "</script><img src=x onerror=alert(1)>"
SMALL = (
    "--generations 5 --set evolve.population=12 --set evolve.matches=3"
    " --set evolve.validation=8 --set evolve.test=64"
)
JOBS = {
    "odd": f"evolve odd.toml {SMALL}",
    "pack": f"evolve pack {SMALL}",
    "zombies": "evolve outbreak --set evolve.matches=40 --set evolve.test=400",
    "flags": f"evolve capture-the-flag {SMALL}",
    "heist": f"evolve heist {SMALL}",
    "arena": f"evolve arena {SMALL}",
    "trade-off": f"evolve trade-off {SMALL}",
    "all-rounder": f"evolve all-rounder {SMALL}",
    "arms-race": f"evolve arms-race {SMALL}",
    "league": f"evolve league {SMALL}",
    "styles": f"evolve styles {SMALL}",
    "study": f"evolve {SMALL} --repeats 3 --sweep evolve.budget=1,6",
    "ladder": f"evolve outbreak {SMALL} --ladder survivors.wins=0.25,0.75",
    "tournament": "tournament study arms-race --in taggers --matches 16",
    "exploit": "exploit pack",
    "audit": "audit arena --set game.duration=6 --set classes.mage.stats.damage=80",
}


@pytest.fixture(scope="session")
def folder(tmp_path_factory):
    folder = tmp_path_factory.mktemp("reports")
    (folder / "odd.toml").write_text(
        f"teams = {{ '{NAME}' = {{ role = 'tagger' }}, runners = {{}} }}"
    )
    commands = [
        *(f"{command} --out {job}" for job, command in JOBS.items()),
        "explain odd",
        "explain zombies",
        *(f"report {job} --out {job}.html" for job in JOBS),
        "report odd pack zombies --out unrelated.html",
        "export odd/replays/best.replay --csv best.csv",
    ]
    for command in commands:
        arguments = ["dainte", *command.split(), "--quiet"]
        subprocess.run(arguments, cwd=folder, check=True, stdout=subprocess.DEVNULL)
    return folder


@pytest.fixture(scope="session")
def browser():
    with sync_playwright() as playwright:
        yield playwright.chromium.launch(executable_path=shutil.which("chromium"))


@pytest.fixture
def open_page(folder, browser):
    """Opens a report. The test fails if that asks for anything, or reports a fault."""
    faults = []
    pages = []

    def open_page(name, width=390, **options):
        address = (folder / f"{name}.html").as_uri()
        page = browser.new_page(viewport={"width": width, "height": 800}, **options)
        pages.append(page)
        page.on("request", lambda asked: asked.url.endswith(".html") or faults.append(asked.url))
        for event in ("console", "pageerror", "dialog"):
            page.on(event, lambda fault: faults.append(fault))
        page.goto(address)
        return page

    yield open_page
    for page in pages:
        page.close()
    assert not faults
