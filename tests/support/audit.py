"""What every screen must pass: axe-core, room for a finger, and no sideways scrolling."""

from functools import cache

from tests.support.server import ROOT

_SMALL_TARGETS = """() => [...document.querySelectorAll("a, button, summary, input, select, textarea")]
  .filter((each) => each.checkVisibility({ visibilityProperty: true }))
  .map((each) => (each.matches("[type=radio], [type=checkbox]") ? each.closest("label") : each))
  .filter((each) => Math.min(each.offsetWidth, each.offsetHeight) < 44)
  .map((each) => each.outerHTML.slice(0, 120))"""

_OVERLAPS = """() => {
  const scope = document.querySelector("dialog[open], .menu[open] div") ?? document;
  const boxes = [...scope.querySelectorAll("a, button, summary, input, select, h1, h2, h3, p, td, .total > *, .totals .badge")]
    .filter((each) => each.checkVisibility({ visibilityProperty: true }))
    // These float over the page by design.
    .filter((each) => !each.closest(".pinned, .places, #entry .row, .tallying .controls, #change"))
    .map((each) => [each, each.getBoundingClientRect()]);
  const shared = (a, b, from, to) => Math.min(a[to], b[to]) - Math.max(a[from], b[from]) > 2;
  return boxes.flatMap(([one, a], at) => boxes.slice(at + 1)
    .filter(([other, b]) => !one.contains(other) && shared(a, b, "left", "right") && shared(a, b, "top", "bottom"))
    .map(([other]) => `${one.outerHTML.slice(0, 80)} overlaps ${other.outerHTML.slice(0, 80)}`));
}"""

_SPILLS = """() => [...document.querySelectorAll("button, .button, .totals li, .scores > *, #score li")]
  .filter((each) => each.checkVisibility() && each.scrollWidth > each.clientWidth + 1)
  .map((each) => `text spills out of ${each.outerHTML.slice(0, 120)}`)"""

_BROKEN_WORDS = r"""() => {
  const found = new Set();
  const texts = document.createTreeWalker(document.body, NodeFilter.SHOW_TEXT);
  while (texts.nextNode()) {
    const text = texts.currentNode;
    if (!text.parentElement.checkVisibility() || text.parentElement.closest(".link, .spoken, svg")) continue;
    for (const { 0: word, index } of text.data.matchAll(/\p{L}{2,}/gu)) {
      const range = new Range();
      range.setStart(text, index);
      range.setEnd(text, index + word.length);
      if (range.getClientRects().length > 1) found.add(`${word} is broken`);
    }
  }
  for (const name of document.querySelectorAll("bdi")) {
    if (name.scrollWidth > name.clientWidth + 1) found.add(`${name.textContent} is cut short`);
  }
  return [...found];
}"""


@cache
def _axe():
    return (ROOT / "node_modules/axe-core/axe.min.js").read_text()


def accessibility_faults(page, only=None):
    if not page.evaluate("'axe' in window"):
        page.evaluate(_axe())
    violations = page.evaluate(
        "(options) => axe.run(options).then((found) => found.violations)",
        {"preload": False, "resultTypes": ["violations"]} | ({"runOnly": only} if only else {}),
    )
    return [f"{each['id']}: {node['html'][:120]}" for each in violations for node in each["nodes"]]


def layout_faults(page):
    # Against the screen, as a phone widens its window to fit a page that is too wide.
    too_wide = page.evaluate("document.documentElement.scrollWidth") > page.viewport_size["width"]
    return [
        *(["the page scrolls sideways"] if too_wide else []),
        *(f"under 44 px: {target}" for target in page.evaluate(_SMALL_TARGETS)),
        *page.evaluate(_OVERLAPS),
        *page.evaluate(_SPILLS),
    ]


def broken_words(page):
    """Words that wrap in the middle, and names that end in dots."""
    return page.evaluate(_BROKEN_WORDS)


def set_text_size(page, size):
    page.evaluate("(size) => { document.documentElement.style.fontSize = size; }", size)


def faults_with_doubled_text(page):
    set_text_size(page, "200%")
    faults = [f"doubled: {fault}" for fault in layout_faults(page)]
    set_text_size(page, "")
    return faults


def faults_in_both_themes(page, *, any_status=False):
    status = page.evaluate("performance.getEntriesByType('navigation')[0].responseStatus")
    assert any_status or status not in (401, 403, 404, 500), f"{page.url} answered {status}"
    faults = layout_faults(page)
    # Only the colours differ in the dark.
    for theme, only in (("dark", ["color-contrast"]), ("light", None)):
        page.emulate_media(color_scheme=theme)
        faults += [f"{theme}: {fault}" for fault in accessibility_faults(page, only)]
    return faults


def all_faults(page, **options):
    """Hardest to pass on a small phone, in Norwegian, with long names."""
    return faults_in_both_themes(page, **options) + faults_with_doubled_text(page)
