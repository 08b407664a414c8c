"""Prints the licences of all the crates that go into a package on this machine's system.

python release/licences.py MANIFEST PACKAGE [--features NAME]
"""

import json
import re
import subprocess
import sys
from pathlib import Path

LICENCE = re.compile(r"licen[cs]e|copying|copyright|notice", re.IGNORECASE)


def cargo(*arguments: str) -> str:
    return subprocess.check_output(["cargo", *arguments, "--locked"], encoding="utf-8")


def texts(folder: Path) -> list[str]:
    """Those of a crate, and of any fonts that it embeds."""
    files = [file for file in folder.iterdir() if file.is_file() and LICENCE.search(file.name)]
    files.extend(folder.glob("fonts/*.txt"))
    return [file.read_text(encoding="utf-8", errors="replace").strip() for file in sorted(files)]


def main() -> None:
    manifest, package, *features = sys.argv[1:]
    chosen = ["--manifest-path", manifest, *features]
    tree = cargo("tree", *chosen, "-p", package, "--edges=normal,no-proc-macro", "--prefix=none")
    linked = {tuple(line.split()[:2]) for line in tree.splitlines()}
    crates_by_text: dict[str, list[str]] = {}
    lines = ["Dainte is built with these crates. The source of each is on crates.io.", ""]
    for crate in json.loads(cargo("metadata", *chosen, "--format-version=1"))["packages"]:
        if crate["source"] and (crate["name"], f"v{crate['version']}") in linked:
            name = f"{crate['name']} {crate['version']}"
            lines.append(f"{name}: {crate['license']}, {crate['repository']}")
            for text in texts(Path(crate["manifest_path"]).parent):
                crates_by_text.setdefault(text, []).append(name)
    for text, crates in crates_by_text.items():
        lines.extend(["", "=" * 79, ", ".join(crates), "", text])
    sys.stdout.buffer.write("\n".join([*lines, ""]).encode())


if __name__ == "__main__":
    main()
