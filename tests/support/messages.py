"""The messages in the source. `python -m tests.support.messages` prints the untranslated."""

from pathlib import Path

from babel.messages.extract import DEFAULT_KEYWORDS, extract_from_dir
from babel.messages.pofile import escape, read_po

ROOT = Path(__file__).parents[2]
KEYWORDS = DEFAULT_KEYWORDS | {"_l": None}


def in_source():
    found = {}
    for folder, pattern, method in (
        ("scorekeeper", "**.py", "python"),
        ("templates", "**.html", "jinja2"),
        ("static", "**.js", "javascript"),
    ):
        options = {
            pattern: {
                "trimmed": "true",
                "silent": "false",
                "jsx": False,
                "parse_template_string": True,
            }
        }
        for _, _, message, _, context in extract_from_dir(
            ROOT / folder, [(pattern, method)], options, KEYWORDS
        ):
            found[context, message] = None
    return list(found)


def in_catalogs():
    messages = []
    for path in sorted(ROOT.glob("scorekeeper/*/*nb.po")):
        with path.open("rb") as source:
            messages += [message for message in read_po(source, abort_invalid=True) if message.id]
    return messages


def untranslated():
    done = {(message.context, message.id) for message in in_catalogs()}
    return [message for message in in_source() if message not in done]


if __name__ == "__main__":
    for context, message in untranslated():
        if context:
            print(f"msgctxt {escape(context)}")
        if isinstance(message, str):
            print(f'msgid {escape(message)}\nmsgstr ""\n')
        else:
            print(f"msgid {escape(message[0])}\nmsgid_plural {escape(message[1])}")
            print('msgstr[0] ""\nmsgstr[1] ""\n')
