"""The translations in a lexicon of the thesis's XML. A meaning without a definition is known by its examples."""

from dictionaries import thesis
from dictionaries.bilingual.draft import Draft
from dictionaries.bilingual.languages import short_code
from dictionaries.bilingual.notation import make_equivalent
from dictionaries.reading import Source
from store.bilinguals import BilingualSense

MAX_EXAMPLES = 5


def read(source: Source, draft: Draft) -> None:
    for part in thesis.read(source):
        draft.state_languages(part.language or "", "")
        senses = {(noun.word, sense.id): sense for noun in part.nouns for sense in noun.senses}
        for added in part.additions:
            named = [(short_code(language), translation) for language, translation in added.translations]
            draft.target = draft.target or next((language for language, _ in named if language), "")
            wanted = [t for language, t in named if language in ("", draft.target)]
            draft.skipped.unlisted["translations into other languages"] += len(named) - len(wanted)
            sense = senses[added.word, added.sense]
            examples = (*(example.context.text for example in added.examples), *sense.examples)[:MAX_EXAMPLES]
            equivalents = tuple(make_equivalent(t.lemma, [t.gender], t.plural) for t in wanted)
            draft.add(added.word, BilingualSense(equivalents, sense.definition, sense.fields, examples, sense.id), 0)
