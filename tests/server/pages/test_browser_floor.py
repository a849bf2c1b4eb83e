"""The style sheets and scripts keep to what the oldest supported browsers understand."""

import re
from pathlib import Path

import pytest

from doublesix.server.pages.rendering import TEMPLATES

STATIC = TEMPLATES.parent / "static"

PREFIXED = "user-select", "backdrop-filter", "print-color-adjust", "box-decoration-break", "hyphens", "mask"
TOO_NEW_IN_STYLES = re.compile(r"light-dark\(|@scope|@property|\(from |anchor\(|:popover-open|\drlh\b")
TOO_NEW_IN_SCRIPTS = re.compile(
    r"AbortSignal\.any|\.checkVisibility|\.(show|hide|toggle)Popover|URL\.(canParse|parse)|\.requestClose"
    r"|requestIdleCallback|startViewTransition|CloseWatcher|Intl\.(Segmenter|DurationFormat)"
)


def faults_in(css):
    css = re.sub(r"/\*.*?\*/|\"[^\"]*\"", "", css, flags=re.DOTALL)
    faults = [f"{feature[0]} is too new" for feature in TOO_NEW_IN_STYLES.finditer(css)]
    blocks = [("@", set())]
    for text, mark in re.findall(r"\s*([^{};]*)([{};])", css):
        if mark == "{":
            nested = any(not head.startswith("@") for head, _ in blocks)
            if nested and any(re.match(r"\s*[a-z]", part) for part in re.sub(r"\(.*\)", "", text).split(",")):
                faults.append(f"nested {text.strip()} needs an &")
            blocks.append((text, set()))
        elif mark == ";":
            name, _, value = text.partition(": ")
            blocks[-1][1].add(name)
            if name == "text-decoration" and value not in ("none", "underline", "line-through", "inherit"):
                faults.append(f"Safari drops {text}")
        else:
            _, names = blocks.pop()
            faults += [
                f"{name} needs -webkit-"
                for name in PREFIXED
                if name in names and f"-webkit-{name}" not in names
            ]
    return faults


def test_no_style_sheet_has_anything_that_a_supported_browser_drops():
    faults = [
        (sheet.name, fault) for sheet in STATIC.glob("css/*.css") for fault in faults_in(sheet.read_text())
    ]
    assert faults == []


@pytest.mark.parametrize(
    ("css", "fault"),
    [
        ("a { user-select: none; & b { -webkit-user-select: none; } }", "user-select needs -webkit-"),
        ("a { text-decoration: underline 2px; }", "Safari drops text-decoration: underline 2px"),
        ("@media print { a { & i, b { top: 0; } } }", "nested & i, b needs an &"),
        ("a { color: light-dark(red, blue); }", "light-dark( is too new"),
    ],
)
def test_the_check_notices_what_it_looks_for(css, fault):
    assert faults_in(css) == [fault]


def test_no_script_calls_what_a_supported_browser_lacks():
    """The language itself is held back by `lib` in tsconfig.json, which has no such setting for the DOM."""
    scripts = {script.name: TOO_NEW_IN_SCRIPTS.search(script.read_text()) for script in STATIC.rglob("*.js")}
    assert "connection.js" in scripts
    assert {name: found[0] for name, found in scripts.items() if found} == {}


def test_no_picture_draws_a_dot_as_a_stroke_of_no_length(server):
    """Firefox stretches those into streaks."""
    pictures = [server.http.get("/rules/cuban").text, *(file.read_text() for file in STATIC.glob("*.svg"))]
    assert [found for picture in pictures for found in re.findall(r"[\d.]+[hv]0[Mm\"]", picture)] == []


def test_the_readme_names_the_versions_that_an_old_browser_is_told(server):
    notice = re.search(r"newer will do: (.*)\.", server.http.get("/").text)[1]
    assert notice in " ".join((Path(__file__).parents[3] / "README.md").read_text().split())
