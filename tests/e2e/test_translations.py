"""Every English text that a page can show has both Chinese translations."""

import ast
import re
import subprocess
import unittest
from pathlib import Path

ROOT = Path(__file__).resolve().parents[2]
LOCALES = ("zh_CN", "zh_TW")
TEMPLATES = sorted((ROOT / "web/templates").rglob("*.html"))
TRANSLATED = re.compile(r"\{\{#t\}\}(.*?)\{\{/t\}\}", re.S)
# Names that read the same in every language.
UNTRANSLATED_WORDS = {"gavel", "CSV", "JSON", "API", "UTC"}


def entries(*command):
    """Runs a gettext tool, and returns the messages that it prints with their translations."""
    text = subprocess.run([*command, "--no-wrap", "-o", "-"], capture_output=True, text=True, check=True).stdout
    pairs = re.findall(r'^msgid ((?:".*"\n)+)msgstr ((?:".*"\n)+)', text, re.M)
    decoded = {ast.literal_eval(f"({english})"): ast.literal_eval(f"({other})") for english, other in pairs}
    return {english: other for english, other in decoded.items() if english}


def english_texts():
    # The command line speaks English only.
    sources = [path for folder in ("web", "judge", "problems", "support") for path in (ROOT / folder).rglob("*.[ch]pp") if not {"cli", "bundled"} & set(path.parts)]
    keywords = ["-k", "-ktr", "-ktranslatable", "-krefuse:2", "-kbad_input", "-ksay"]
    in_code = entries("xgettext", "--c++", "--from-code=UTF-8", *keywords, *sources)
    return set(in_code) | {text for path in TEMPLATES for text in TRANSLATED.findall(path.read_text())}


def catalogue(locale):
    return entries("msgcat", "--use-first", *sorted((ROOT / "web/locales" / locale).glob("*.po")))


def placeholders(text):
    return sorted(re.findall(r"\{+[^{}]*\}+|</?[a-z]+", text))


class Translations(unittest.TestCase):
    maxDiff = None

    @classmethod
    def setUpClass(cls):
        cls.english = english_texts()
        cls.catalogues = {locale: catalogue(locale) for locale in LOCALES}

    def test_texts_are_found_in_templates_handlers_and_services(self):
        self.assertLessEqual({"Skip to the content", "Wrong Answer", "The name {0} is taken."}, self.english)

    def test_nothing_is_missing(self):
        for locale, translations in self.catalogues.items():
            missing = sorted(text for text in self.english if not translations.get(text))
            with self.subTest(locale):
                self.assertFalse(bool(missing), f"add to web/locales/{locale}/:\n" + "\n".join(missing))

    def test_nothing_is_left_over(self):
        for locale, translations in self.catalogues.items():
            self.assertEqual(sorted(set(translations) - self.english), [], locale)

    def test_translations_keep_their_placeholders_and_markup(self):
        for translations in self.catalogues.values():
            for english, other in translations.items():
                self.assertEqual(placeholders(other), placeholders(english), other)
                if '"' not in english:
                    self.assertNotIn('"', other, "it may stand inside an attribute")

    def test_pages_name_no_options_and_give_sizes_in_one_way(self):
        for_whoever_runs_the_server = re.compile(r"--nats|--listen|Add --force")
        texts = [text for text in self.english if not for_whoever_runs_the_server.search(text)]
        self.assertEqual([text for text in texts if re.search(r"(?<![\w-])--[a-z]|[KMG]iB", text)], [])

    def test_templates_have_no_english_outside_translations(self):
        for path in TEMPLATES:
            text = re.sub(r"\{\{+.*?\}\}+", " ", TRANSLATED.sub("", path.read_text()))
            spoken = re.findall(r'\b(?:title|alt|aria-label|data-confirm)="([^"]*)"', text)
            between_tags = re.sub(r"<(code|kbd|samp)\b.*?</\1>|<[^>]*>|&\w+;", " ", text, flags=re.S)
            words = set(re.findall(r"[A-Za-z]{3,}", " ".join([between_tags, *spoken])))
            self.assertEqual(words - UNTRANSLATED_WORDS, set(), path)
