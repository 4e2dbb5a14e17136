import re
from collections import Counter

from tests.support import messages


def forms_of(text):
    return [text] if isinstance(text, str) else list(text)


def placeholders(text):
    return set(re.findall(r"%\(\w+\)s", text))


def test_every_message_is_translated():
    assert len(messages.in_source()) > 300
    assert messages.untranslated() == []
    unfinished = [m.id for m in messages.in_catalogs() if m.fuzzy or not all(forms_of(m.string))]
    assert unfinished == []


def test_no_translation_is_left_over_or_given_twice():
    translated = Counter((message.context, message.id) for message in messages.in_catalogs())
    assert translated - Counter(messages.in_source()) == Counter()


def test_translations_keep_their_placeholders():
    for message in messages.in_catalogs():
        assert placeholders(forms_of(message.string)[-1]) == placeholders(forms_of(message.id)[-1])
