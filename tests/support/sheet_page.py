"""Keeps score on the page with a thumb, counting the taps."""

from playwright.sync_api import expect

PATIENCE_MS = 60_000


class SheetPage:
    def __init__(self, page):
        self.page, self.taps = page, 0
        page.wait_for_selector("main[data-sheet][aria-busy=false]", timeout=PATIENCE_MS)

    def tap(self, selector):
        self.taps += 1
        self.page.tap(selector)

    def ended(self, seat):
        """Say who went out; None for a block."""
        self.tap("#blocked" if seat is None else f".ending-choices button >> nth={seat}")

    def type(self, keys):
        """Digits on the keypad; a space is the large button, which moves on or saves."""
        for key in keys:
            self.tap("#save" if key == " " else f"#keypad [value='{key}']")

    def pick(self, *hands):
        for hand in hands:
            for tile in hand.split():
                self.tap(f"#tiles [value='{tile}']")
            self.tap("#save")

    def mode(self, name):
        self.tap(f"[name=mode][value={name}]")

    def shows(self, selector, text):
        expect(self.page.locator(selector)).to_contain_text(text, timeout=PATIENCE_MS)

    def scores(self, *scores):
        """Wait for these totals, and give the number of taps since the last time."""
        expect(self.page.locator(".score")).to_have_text(list(map(str, scores)), timeout=PATIENCE_MS)
        expect(self.page.locator("#entry")).to_be_hidden(timeout=PATIENCE_MS)
        taps, self.taps = self.taps, 0
        return taps
