"""A tab of Firefox or WebKit, used with a real pointer and real keys."""

import json
import os
from contextlib import suppress
from pathlib import Path

from tests.support.other_browsers import BrowserError
from tests.support.server import wait_for

ENTER = "\ue007"

_PLACE_TO_PRESS = """async (selector) => {
    const control = [...document.querySelectorAll(selector)].find((each) => each.getClientRects().length);
    if (!control || control.closest(":disabled, [aria-disabled=true], [aria-busy=true]")) return null;
    control.scrollIntoView({ block: "nearest", behavior: "instant" });
    const centre = () => {
        const { x, y, width, height } = control.getBoundingClientRect();
        return [Math.round(x + width / 2), Math.round(y + height / 2)];
    };
    const before = centre();
    await new Promise((resolve) => requestAnimationFrame(() => requestAnimationFrame(resolve)));
    const still = `${before}` === `${centre()}`;
    return still && control.contains(document.elementFromPoint(...before)) ? before : null;
}"""
_TEXTS = """(selector) => [...document.querySelectorAll(selector)]
    .filter((each) => each.getClientRects().length).map((each) => each.textContent.trim())"""

_SETTLE = """async () => {
    const ending = document.getAnimations().filter((each) => each.effect.getComputedTiming().endTime < 2000);
    await Promise.allSettled(ending.map((each) => each.finished));
    for (let frame = 0; frame < 5; frame++) await new Promise(requestAnimationFrame);
}"""


class Tab:
    def __init__(self, browser):
        self.browser = browser

    def goto(self, url):
        self.browser.goto(url)

    def reload(self):
        address = self.run("() => location.href")
        self.goto("about:blank")
        self.goto(address)

    def run(self, function, *arguments):
        """What a function returns in the page. The values go as JSON, which both protocols carry alike."""
        call = f"({function})(...{json.dumps(arguments)})"
        return json.loads(self.browser.evaluate(f"(async () => JSON.stringify(await {call} ?? null))()"))

    def wait(self, function, *arguments):
        """Its first true value."""

        def attempt():
            # A page that is being left answers with an error.
            with suppress(BrowserError):
                return self.run(function, *arguments)

        return wait_for(attempt)

    def texts(self, selector):
        """Of the elements that are shown."""
        return self.run(_TEXTS, selector)

    def see(self, selector):
        """Waits for such an element to be shown."""
        self.wait(f"(selector) => ({_TEXTS})(selector).length", selector)

    def click(self, selector):
        """Waits until the control is ready, still and uncovered."""
        self._press(self.wait(_PLACE_TO_PRESS, selector))

    def click_if_ready(self, selector):
        if place := self.run(_PLACE_TO_PRESS, selector):
            self._press(place)

    def type(self, selector, keys):
        """Waits for the focus to reach the element first, or a key could overtake the click."""
        self.wait("(selector) => !!document.activeElement.closest(selector)", selector)
        actions = [{"type": kind, "value": key} for key in keys for kind in ("keyDown", "keyUp")]
        self.browser.perform({"type": "key", "id": "keyboard", "actions": actions})

    def photograph(self, name):
        """Saves a screenshot, if DOUBLESIX_SCREENSHOTS names a folder for them."""
        if folder := os.environ.get("DOUBLESIX_SCREENSHOTS"):
            self.run(_SETTLE)
            Path(folder).mkdir(parents=True, exist_ok=True)
            file = Path(folder, f"{type(self.browser).__name__.lower()}-{name}.png")
            file.write_bytes(self.browser.screenshot())

    def _press(self, place):
        move = {"type": "pointerMove", "x": place[0], "y": place[1], "duration": 0}
        actions = [move, {"type": "pointerDown", "button": 0}, {"type": "pointerUp", "button": 0}]
        self.browser.perform({"type": "pointer", "id": "mouse", "actions": actions})
