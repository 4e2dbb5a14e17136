"""The source is English, and each feature's nb.po translates it.

They are compiled in memory, since a .mo on disk goes stale in a checkout.
"""

from functools import cache
from io import BytesIO
from pathlib import Path

from babel.messages.mofile import write_mo
from babel.messages.pofile import read_po
from babel.support import Translations
from flask_babel import Domain, get_locale

LANGUAGES = {"nb": "Norsk", "en": "English"}


@cache
def translations(language: str) -> Translations:
    merged = Translations()
    for path in sorted(Path(__file__).parents[1].glob(f"*/*{language}.po")):
        compiled = BytesIO()
        with path.open("rb") as source:
            write_mo(compiled, read_po(source, locale=language))
        compiled.seek(0)
        merged.merge(Translations(compiled))
    return merged


def current_language() -> str:
    locale = get_locale()
    return locale.language if locale else "en"


class Catalogs(Domain):
    def get_translations(self) -> Translations:
        return translations(current_language())
