"""The articles that a word's disambiguation page names, and whether each is about a kind of thing or a name."""

import re
from urllib.parse import parse_qs

from bs4 import BeautifulSoup

from harvest.inflections import noun_forms
from harvest.sentences import BACK_MATTER, tidy
from harvest.web.mediawiki import Page, Wiki
from store.articles import Article
from store.records import Noun

MOST_ARTICLES = 100
_SUFFIXES = {"es": "desambiguación", "fr": "homonymie", "de": "Begriffsklärung"}
_NOT_ENTRIES = "table, nav, style, sup.reference, .toc, .navbox, .hatnote, .references, .side-box, .mw-editsection"
_QUALIFIER = re.compile(r" \((.*)\)$")
_NAMING_QUALIFIER = re.compile(
    r"\b(?:\d{4}|film|band|song|album|novel|series|company|magazine|(?:sur)?name|character|comics|musician|singer"
    r"|language|software|película|álbum|canción|banda|apellido)\b"
)


def find_articles(wiki: Wiki, noun: Noun) -> dict[Page, Article]:
    """The word's main article, if it has one, then those of its disambiguation page in their order."""
    titles = [noun.lemma, f"{noun.lemma} ({_SUFFIXES.get(noun.language, 'disambiguation')})"]
    named: dict[Page, str] = {}
    for title, page in wiki.resolve(titles).items():
        # Only wikis with the Disambiguator extension flag such pages.
        if page.is_disambiguation or title != noun.lemma:
            entries = read_entries(wiki.html(page), noun)
            for entry, target in wiki.resolve([*entries][: 3 * MOST_ARTICLES]).items():
                if not target.is_disambiguation and target != page:
                    named[target] = named.get(target) or entries[entry]
        else:
            named[page] = ""
    # Where there are too many, those whose titles do not look like names are kept.
    kept = set(sorted(named, key=lambda page: is_name(page.title, ""))[:MOST_ARTICLES])
    return {
        page: Article(page.title, page.url, wiki.licence, lead, is_name(page.title, lead), named[page])
        for page, lead in wiki.leads([page for page in named if page in kept]).items()
    }


def read_entries(html: str, noun: Noun) -> dict[str, str]:
    """The title that each line of a disambiguation page is about, with the line.

    That is a link which opens the line, or whose title has the noun. In `"Alien", a song on Sixteen Stone`,
    the album is incidental.
    """
    page = BeautifulSoup(html, "lxml")
    for element in page.select(_NOT_ENTRIES):
        element.extract()
    has_noun = re.compile(rf"\b(?:{'|'.join(map(re.escape, sorted(noun_forms(noun))))})\b", re.IGNORECASE)
    entries: dict[str, str] = {}
    for element in page.select("h2, li"):
        if element.name == "h2":
            if BACK_MATTER.fullmatch(element.get_text().strip()):
                break
            continue
        for sublist in element.select("ul, ol"):
            sublist.extract()
        line = tidy(element.get_text()).strip()
        for link in element.select('a[title]:not(.extiw, .external, [href*="#"])'):
            # A link shown as red may lead somewhere by now, as the page comes from a cache. Its address has the title.
            red = parse_qs(str(link.get("href")).partition("?")[2]).get("title")
            title = red[0].replace("_", " ") if red else str(link["title"])
            label = re.escape(tidy(link.get_text()).strip())
            if re.match(rf"(?:(?:An?|The|Una?|El|La) )?\W*{label}", line) or has_noun.search(title):
                entries.setdefault(title, line)
                break
    return entries


def is_name(title: str, lead: str) -> bool:
    """Every title has a capital, so this goes by its other words, its qualifier, and how the lead writes it."""
    qualifier = _QUALIFIER.search(title)
    subject = _QUALIFIER.sub("", title)
    if (qualifier and _NAMING_QUALIFIER.search(qualifier[1])) or any(map(str.isupper, subject[1:])):
        return True
    inside = re.findall(rf"(?<=[\w,;] )[\"“]?({re.escape(subject)})(?:e?s)?\b", lead, re.IGNORECASE)
    if inside and " " not in subject:  # "The American bison" has a capital either way
        return 2 * sum(use[0].isupper() for use in inside) > len(inside)
    return bool(re.match(rf"\W?{re.escape(subject)}\W? (?:\(.*?\) )?(?:is|was) an? \d{{4}} ", lead))
