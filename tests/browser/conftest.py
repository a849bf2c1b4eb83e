"""Tabs for the table's tests. A fresh browser context costs more than most of them, so tabs are kept."""

import pytest

from tests.conftest import DESKTOP, PHONE
from tests.support.table_page import TablePage


@pytest.fixture(scope="session")
def idle_tabs(browser):
    """By whether they are a phone's. Each has a context of its own."""
    return {False: [], True: []}


@pytest.fixture
def sit(browser, idle_tabs):
    """Opens a table in a tab with empty storage. A script error or a policy violation fails the test."""
    used, faults = [], []
    listeners = {
        "pageerror": lambda error: faults.append(str(error)),
        "console": lambda line: "Content Security Policy" in line.text and faults.append(line.text),
    }

    def open_table(url, *, phone=False):
        device = PHONE if phone else DESKTOP
        page = idle_tabs[phone].pop() if idle_tabs[phone] else browser.new_page(locale="en-GB", **device)
        used.append((phone, page))
        for event, listener in listeners.items():
            page.on(event, listener)
        page.set_viewport_size(device["viewport"])
        page.emulate_media(reduced_motion="reduce")
        page.goto(url)
        return TablePage(page)

    yield open_table
    for phone, page in used:
        for event, listener in listeners.items():
            page.remove_listener(event, listener)
        page.evaluate("localStorage.clear()")
        page.goto("about:blank")
        idle_tabs[phone].append(page)
    assert not faults
