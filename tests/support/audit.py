"""What every screen must pass: axe-core, room for a finger, and no sideways scrolling."""

from functools import cache

from tests.support.server import ROOT

# At the table they give way on a small screen, so that the whole round fits: the rows most.
_SMALL_TARGETS = """() => [...(document.querySelector("dialog") ?? document).querySelectorAll("a, button, summary, input, select, textarea")]
  .filter((each) => each.checkVisibility({ visibilityProperty: true }))
  .map((each) => (each.matches("[type=radio], [type=checkbox], .spoken") ? each.closest("label") : each))
  .map((each) => [each, each.closest(".score-sheet, .tally, .fan-tan-lines") ? 30 : each.closest(".at-the-table main") ? 34 : 44])
  .filter(([each, least]) => Math.min(each.offsetWidth, each.offsetHeight) < least)
  .map(([each, least]) => `under ${least} px (${each.offsetWidth} × ${each.offsetHeight}): ${each.outerHTML.slice(0, 120)}`)"""

# The part of an element that is not scrolled away, or under the sheet's names or sums.
_SEEN_PART = """const seenPart = (element) => {
  const { left, right, top, bottom } = element.getBoundingClientRect();
  const box = { left, right, top, bottom };
  for (let around = element.parentElement; around !== document.body; around = around.parentElement) {
    if (around.matches(".score-sheet tbody")) {
      box.top = Math.max(box.top, around.previousSibling.getBoundingClientRect().bottom);
      box.bottom = Math.min(box.bottom, around.nextSibling.getBoundingClientRect().top);
    }
    if (getComputedStyle(around).overflowY === "visible") continue;
    const edge = around.getBoundingClientRect();
    for (const side of ["left", "top"]) box[side] = Math.max(box[side], edge[side]);
    for (const side of ["right", "bottom"]) box[side] = Math.min(box[side], edge[side]);
  }
  return box;
};"""

_OVERLAPS = (
    "() => {"
    + _SEEN_PART
    + """
  const scope = document.querySelector("dialog[open]") ?? document;
  const boxes = [...scope.querySelectorAll("a, button, summary, input, select, h1, h2, h3, p, td, th bdi")]
    .filter((each) => each.checkVisibility({ visibilityProperty: true }))
    // These float over the page by design.
    .filter((each) => !each.closest(".pinned, .places, dialog #complaint, .fewer, .spoken"))
    .map((each) => [each, seenPart(each)]);
  const shared = (a, b, from, to) => Math.min(a[to], b[to]) - Math.max(a[from], b[from]) > 2;
  return boxes.flatMap(([one, a], at) => boxes.slice(at + 1)
    .filter(([other, b]) => !one.contains(other) && shared(a, b, "left", "right") && shared(a, b, "top", "bottom"))
    .map(([other]) => `${one.outerHTML.slice(0, 80)} overlaps ${other.outerHTML.slice(0, 80)}`));
}"""
)

_OUT_OF_SIGHT = (
    "() => {"
    + _SEEN_PART
    + """
  const { scrollHeight, clientHeight, scrollWidth, clientWidth } = document.documentElement;
  const found = scrollHeight > clientHeight || scrollWidth > clientWidth ? ["the page scrolls"] : [];
  for (const part of ["#save", "#entry .question", "#entry .keys button", "#entry .extras button", "main thead th", "main .in-play", "main .sum"]) {
    const elements = [...document.querySelectorAll(part)];
    if (!elements.length && !part.includes("extras")) found.push(`${part} is missing`);
    const isWhole = (element) => {
      const [whole, seen] = [element.getBoundingClientRect(), seenPart(element)];
      const onTop = document.elementFromPoint((whole.left + whole.right) / 2, (whole.top + whole.bottom) / 2);
      const isOnScreen = whole.top > -1 && whole.left > -1 && whole.bottom < clientHeight + 1 && whole.right < clientWidth + 1;
      return isOnScreen && element.contains(onTop) && Object.keys(seen).every((side) => Math.abs(seen[side] - whole[side]) < 2);
    };
    if (!elements.every(isWhole)) found.push(`${part} is out of sight`);
  }
  return found;
}"""
)

_SPILLS = """() => [...(document.querySelector("dialog") ?? document).querySelectorAll("button, .button, .score-sheet td, .scores > *, #score li")]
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


def overlaps(page):
    return page.evaluate(_OVERLAPS)


def out_of_sight(page):
    """What a keeper needs in order to enter a round, and cannot see whole without scrolling."""
    return page.evaluate(_OUT_OF_SIGHT)


def layout_faults(page):
    # Against the screen, as a phone widens its window to fit a page that is too wide.
    too_wide = page.evaluate("document.documentElement.scrollWidth") > page.viewport_size["width"]
    return [
        *(["the page scrolls sideways"] if too_wide else []),
        *page.evaluate(_SMALL_TARGETS),
        *overlaps(page),
        *page.evaluate(_SPILLS),
    ]


def broken_words(page):
    """Words that wrap in the middle, and names that end in dots."""
    return page.evaluate(_BROKEN_WORDS)


def set_text_size(page, size):
    """Waits until the sheet, which measures itself, has been drawn anew."""
    page.evaluate(
        """async (size) => {
          document.documentElement.style.fontSize = size;
          if (document.querySelector("#ruler")) for (const _frame of [1, 2]) await new Promise(requestAnimationFrame);
        }""",
        size,
    )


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
