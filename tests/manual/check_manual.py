"""check_manual.py KARST [--pictures] [PAGE...]: runs the manual's commands, and follows its links.

Each page runs in a folder of its own, block after block:
  sh       every command must end with status 0, or 1 for a verdict
  console  what follows a `$ ` line must be its output, where `...` stands for any text or any lines
  toml     is saved as a file if its first line is a comment with just the file's name. With ", continued" after the
           name it is added to that recipe, which must then still make a level
  map      is a level, with notes beside it: `with` a --set, `then` a step, `METRIC is VALUE`, `rejected: REASON`
  shell    is not run: it needs another machine, installs something, or takes long
With --pictures, each picture that a page makes replaces the one of that name in docs/images/.
"""

import argparse
import json
import os
import re
import shutil
import subprocess
import sys
import tempfile
from pathlib import Path

ROOT = Path(__file__).parents[2]
BLOCK = re.compile(r"^```(\w*)\n(.*?)^```$", re.M | re.S)


def anchors(page):
    headings = re.findall(r"^#+ (.*)", BLOCK.sub("", page.read_text()), re.M)
    return {re.sub(r"[^\w\- ]", "", heading).lower().replace(" ", "-") for heading in headings}


def broken_links(page):
    for link in re.findall(r"\]\((?!https?:)([^)\s]+)\)", BLOCK.sub("", page.read_text())):
        path, _, anchor = link.partition("#")
        target = page.parent / path if path else page
        if not target.exists() or (anchor and anchor not in anchors(target)):
            yield f"broken link {link}"


def matches(expected, output):
    lines = [
        r"(?:.*\n)*" if line == "..." else ".*".join(map(re.escape, line.split("..."))) + r" *\n"
        for line in expected.splitlines()
    ]
    return re.fullmatch("".join(lines), output)


def run(script, folder):
    verdicts_pass = 'karst() { command karst "$@" || [[ $? == 1 ]]; }; set -e\n'
    return subprocess.run(
        ["bash", "-c", verdicts_pass + script],
        cwd=folder,
        stdin=subprocess.DEVNULL,
        stdout=subprocess.PIPE,
        stderr=subprocess.STDOUT,
        text=True,
        timeout=600,
    )


def wrong_notes(text, folder):
    rows, notes = zip(*re.findall(r"(\S+) *(.*)", text), strict=True)
    steps = [f'use="map", rows={json.dumps(rows)}', *(note[5:] for note in notes if note.startswith("then "))]
    legend = (ROOT / "docs/examples/legend.toml").read_text()
    (folder / "map.toml").write_text(legend + "step = [{" + "}, {".join(steps) + "}]\n")
    settings = [f"--set={note[5:]}" for note in notes if note.startswith("with ")]
    command = ["karst", "gen", "map.toml", "--format=json", "--metrics=diameter", *settings]
    made = subprocess.run(command, cwd=folder, capture_output=True, text=True)
    if not made.stdout:
        return [made.stderr]
    level = json.loads(made.stdout)
    truths = {f"{name} is {value:g}" for name, value in level["metrics"].items()}
    truths |= {f"rejected: {evidence['reason']}" for evidence in level["evidence"]}
    claims = {note for note in notes if note and not note.startswith(("with ", "then "))}
    return [f"{claim}, but {sorted(truths)}" for claim in claims - truths]


def failed_blocks(page, folder):
    for language, text in BLOCK.findall(page.read_text()):
        if language == "toml" and (name := re.match(r"# (\w+\.toml)\n", text)):
            (folder / name[1]).write_text(text)
        elif language == "toml" and (name := re.match(r"# (\w+\.toml), continued\n", text)):
            (folder / name[1]).write_text((folder / name[1]).read_text() + text)
            if (result := run(f"karst gen {name[1]}", folder)).returncode != 0:
                yield f"{result.stdout}after\n{text}"
        elif language == "map":
            yield from (f"{wrong}\n{text}" for wrong in wrong_notes(text, folder))
        elif language == "sh":
            if (result := run(text, folder)).returncode != 0:
                yield f"status {result.returncode} of\n{text}which printed\n{result.stdout[-2000:]}"
        elif language == "console":
            for command, expected in re.findall(r"^\$ (.*)\n((?:(?!\$ ).*\n)*)", text, re.M):
                if not matches(expected, output := run(command, folder).stdout):
                    yield f"other output of\n$ {command}\n{output}"


def main():
    parser = argparse.ArgumentParser()
    parser.add_argument("karst", type=Path)
    parser.add_argument("--pictures", action="store_true")
    parser.add_argument("pages", type=Path, nargs="*")
    arguments = parser.parse_intermixed_args()
    os.environ["PATH"] = f"{arguments.karst.resolve().parent}{os.pathsep}{os.environ['PATH']}"
    pages = arguments.pages or [ROOT / "README.md", *sorted((ROOT / "docs").rglob("*.md"))]
    faults = 0
    for page in pages:
        with tempfile.TemporaryDirectory() as name:
            folder = Path(name)
            shutil.copytree(ROOT / "docs/examples", folder / "docs/examples")
            found = list(failed_blocks(page, folder))
            for picture in folder.glob("*.png") if arguments.pictures else []:
                if f"images/{picture.name})" in page.read_text():
                    shutil.copyfile(picture, ROOT / "docs/images" / picture.name)
        for fault in [*found, *broken_links(page)]:
            print(f"{page}: {fault}")
            faults += 1
    if unrun := sum(language == "shell" for page in pages for language, _ in BLOCK.findall(page.read_text())):
        print(f"SKIPPED: {unrun} blocks marked shell, which need another machine, install something or take long")
    print(f"{len(pages)} pages, {faults} faults")
    return 1 if faults else 0


if __name__ == "__main__":
    sys.exit(main())
