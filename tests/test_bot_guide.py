"""The bot author's guide, followed to the letter in an empty folder."""

import doctest
import re
import sys
from pathlib import Path

import pytest

from tests.support.command import doublesix

GUIDE = Path(__file__).parent.parent / "docs" / "bots.md"


def blocks(language):
    return re.findall(rf"```{language}\n(.*?)```", GUIDE.read_text(encoding="utf-8"), re.DOTALL)


@pytest.fixture
def folder(tmp_path):
    (tmp_path / "mybot.py").write_text(blocks("python")[0], encoding="utf-8")
    (tmp_path / "ending.toml").write_text(blocks("toml")[0], encoding="utf-8")
    return tmp_path


def test_the_python_examples_run(folder, monkeypatch):
    monkeypatch.syspath_prepend(folder)
    failed, tried = doctest.testfile(str(GUIDE), module_relative=False, encoding="utf-8")
    del sys.modules["mybot"]
    assert tried
    assert not failed


@pytest.mark.parametrize("shown", blocks("console"), ids=lambda shown: shown.split()[2])
def test_the_commands_print_what_is_shown(folder, shown):
    def untimed(lines):
        return [line for line in lines if not line.startswith("ms a move")]

    command, *expected = shown.splitlines()
    assert untimed(doublesix(*command.split()[2:], cwd=folder).stdout.splitlines()) == untimed(expected)
