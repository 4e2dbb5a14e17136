"""The names that every template can use."""

from datetime import date
from functools import cache

from flask import Flask
from flask_babel import format_date
from markupsafe import Markup

from scorekeeper.language import briefing, words
from scorekeeper.language.catalog import LANGUAGES, current_language, translations
from scorekeeper.web.assets import asset, inline_svg
from scorekeeper.web.compiled_templates import CompiledTemplates


def init_app(app: Flask) -> None:
    jinja = app.jinja_env
    jinja.bytecode_cache = CompiledTemplates(app.config["DATA_DIR"])
    jinja.trim_blocks = jinja.lstrip_blocks = True
    jinja.policies["ext.i18n.trimmed"] = True
    jinja.policies["json.dumps_kwargs"] = {"separators": (",", ":"), "ensure_ascii": False}
    jinja.globals.update(
        asset=asset,
        inline_svg=inline_svg,
        briefing=briefing,
        language=current_language,
        languages=LANGUAGES,
        words=words,
    )
    jinja.globals["_"] = _translate
    jinja.filters.update(capitalised=words.capitalised, day=day, signed=words.signed)


def _translate(message: str, **values: object) -> Markup:
    """As Jinja's own `_`, which goes through five layers for each of a page's many messages."""
    wording = _wording(current_language(), message)
    return wording % values if "%" in wording else wording


@cache
def _wording(language: str, message: str) -> Markup:
    return Markup(translations(language).gettext(message))


def day(value: date) -> str:
    return str(format_date(value, "d. MMMM y" if current_language() == "nb" else "d MMMM y"))
