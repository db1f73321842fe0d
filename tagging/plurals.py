"""The one plural that a lexicon entry shows."""

from collections import Counter
from collections.abc import Iterable

from harvest.grammar import is_everyday
from harvest.inflections import noun_forms
from store.records import Context, Noun


def usual_plural(noun: Noun, contexts: Iterable[Context]) -> str:
    """The dictionary's; else, of the forms that the rules allow, the one that the contexts or the language use."""
    if noun.plurals:
        return noun.plurals[0]
    forms = sorted(noun_forms(noun) - {noun.word})
    uses = Counter(context.text[context.start : context.end].lower() for context in contexts)
    forms = [form for form in forms if uses[form]] or forms
    if len(forms) > 1 and noun.language == "en" and not uses[forms[0]]:
        forms = [form for form in forms if is_everyday(form.split()[-1])] or forms
    # Failing all that, a regular ending: churches, but pianos.
    plural = max(forms, key=lambda f: (uses[f], f.endswith("s"), not f.endswith("oes"), len(f)), default="")
    return "".join(a if a.lower() == b else b for a, b in zip(noun.lemma.ljust(len(plural)), plural, strict=False))
