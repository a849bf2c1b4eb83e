"""shared/patch.js changes only what differs."""

import pytest
from playwright.sync_api import expect

SET_UP = """async () => {
  Object.assign(window, await import("/static/js/shared/dom.js"), await import("/static/js/shared/patch.js"));
  window.root = el("div", { id: "root" });
  window.pressed = [];
  window.button = (text, note = text) => el("button", { onclick: () => pressed.push(note) }, text);
  document.querySelector("main").replaceChildren(root);
}"""


@pytest.fixture
def page(visit, server):
    page = visit(f"{server.url}/rules")
    page.evaluate(SET_UP)
    return page


def test_any_tree_is_patched_into_any_other_and_the_same_one_touches_nothing(page):
    faults = page.evaluate("""() => {
      const tree = (seed) => {
        const pick = (...among) => among[((seed = (seed * 48271) % 2147483647) >> 8) % among.length];
        const grow = (depth) => Array.from({ length: pick(0, 1, 2, 3, 4) }, () => {
          if (!depth || pick(true, false, false)) return pick("6-4", "2-1", 0, false);
          const attributes = { class: pick(null, "a", "a b", "b"), hidden: pick(true, false) };
          const node = el(pick("p", "b", "button"), attributes, grow(depth - 1));
          if (pick(true, false)) node.style.setProperty("--size", pick("1", "2"));
          return node;
        });
        return grow(3);
      };
      const watcher = new MutationObserver(() => {});
      watcher.observe(root, { subtree: true, childList: true, attributes: true, characterData: true });
      return Array.from({ length: 300 }, (_, index) => 7919 * (index + 1)).filter((seed) => {
        const before = root.cloneNode(true);
        const changed = patch(root, tree(seed));
        const right = root.isEqualNode(el("div", { id: "root" }, tree(seed)));
        watcher.takeRecords();
        const again = patch(root, tree(seed)) || watcher.takeRecords().length;
        return !right || again || changed === root.isEqualNode(before);
      });
    }""")
    assert faults == []


def test_a_press_under_way_survives_and_runs_only_the_latest_handler(page):
    page.evaluate("patch(root, el('p', {}, 'one'), button('Draw', 'stale'))")
    page.hover("#root button")
    page.mouse.down()
    page.evaluate("patch(root, el('p', {}, 'two'), button('Draw', 'latest'), button('Knock'))")
    page.mouse.up()
    assert page.evaluate("pressed") == ["latest"]


def test_a_button_that_takes_anothers_place_gets_neither_its_press_nor_its_second_tap(page):
    page.evaluate("patch(root, button('Draw'))")
    page.hover("#root button")
    page.mouse.down()
    page.evaluate("patch(root, button('Knock'))")
    page.mouse.up()
    assert page.evaluate("pressed") == []

    page.evaluate("""() => {
      const next = () => patch(root, button("Rematch"));
      patch(root, el("button", { onclick: () => (next(), pressed.push("Knock")) }, "Knock"));
      const { x, y } = root.firstChild.getBoundingClientRect();
      const at = { bubbles: true, detail: 1, clientX: x + 9, clientY: y + 9 };
      window.tap = () => root.firstChild.dispatchEvent(new MouseEvent("click", at));
      window.next = next;
    }""")
    resting = page.evaluate("""async () => {
      tap();
      await new Promise((resolve) => setTimeout(resolve, 5));
      next();
      tap();
      return root.firstChild.ariaDisabled;
    }""")
    assert (page.evaluate("pressed"), resting) == (["Knock"], "true")


def test_focus_and_a_typed_value_survive_what_comes_and_goes_around_them(page):
    page.evaluate("patch(root, el('p', {}, 'one'), el('input', { value: 'A' }))")
    page.fill("#root input", "Ana")
    page.evaluate("patch(root, el('h2', {}, 'two'), button('Go'), el('input', { value: 'A' }))")
    expect(page.locator("#root input")).to_be_focused()
    expect(page.locator("#root input")).to_have_value("Ana")
    page.evaluate("patch(root, el('input', { value: 'Ben' }))")
    expect(page.locator("#root input")).to_have_value("Ben")


def test_a_choice_shows_what_the_page_built_even_after_the_reader_has_used_it(page):
    build = """patch(root, el('input', { type: 'checkbox' }),
      el('select', {}, el('option', {}, 'a'), el('option', { selected: true }, 'b')))"""
    page.evaluate(build)
    page.select_option("#root select", "a")
    page.check("#root input")
    page.evaluate(build)
    expect(page.locator("#root select")).to_have_value("b")
    expect(page.locator("#root input")).not_to_be_checked()


def test_focus_follows_an_id_to_another_kind_of_element(page):
    page.evaluate("patch(root, el('button', { id: 'next' }, 'Next round'))")
    page.focus("#next")
    page.evaluate("patch(root, el('p', { id: 'next', tabindex: -1 }, 'Waiting'))")
    expect(page.locator("p#next")).to_be_focused()
