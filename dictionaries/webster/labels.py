"""Webster's abbreviated labels of subject and usage, spelt out."""

import re
from functools import cache


def _table(text: str) -> dict[str, str]:
    pairs = (item.split("=") for item in text.split())
    return {short: full.replace("_", " ") for shorts, full in pairs for short in shorts.split("|")}


# Abbreviations whose meaning depends on their neighbours come first.
_FIELD_PHRASES = {
    "R C Ch": "Roman Catholic Church",
    "Ch of Eng": "Church of England",
    "Prot Epis Ch": "Protestant Episcopal Church",
    "Steam Eng": "Steam Engine",
    "Nat Hist": "Natural History",
    "Nat Philos": "Natural Philosophy",
    "Phys Geog": "Physical Geography",
    "Phys Chem": "Physical Chemistry",
    "Physiol Chem": "Physiological Chemistry",
    "Med Chem": "Medical Chemistry",
    "Polit Econ": "Political Economy",
    "Com Law": "Common Law",
    "U S": "United States",
}
_FIELD_WORDS = _table("""
    Agric|Agr=Agriculture Alchem=Alchemy Alg=Algebra Amer|Am=American Anal=Analytical Anat=Anatomy Anc=Ancient
    Anthropol|Anthrop=Anthropology Antiq=Antiquities Arch=Architecture Archæol|Archaeol=Archaeology Arith=Arithmetic
    Astrol=Astrology Astron|Astr=Astronomy Aëronautics=Aeronautics Bacteriol=Bacteriology Bib=Biblical Biol=Biology
    Bot=Botany Carp=Carpentry Cath=Catholic Ch=Church Chem=Chemistry Chron=Chronology Civ=Civil Class=Classical
    Com=Commerce Comp=Comparative Conch=Conchology Craniol=Craniology Crim=Criminal
    Crystallog|Crystal|Cryst=Crystallography Eccl|Eccles=Ecclesiastical Econ=Economy Egypt=Egyptian
    Elec|Elect=Electricity Embryol=Embryology Eng=English Engin=Engineering Entom=Entomology Ethnol=Ethnology
    Far=Farriery Feud=Feudal Fort=Fortification Fr=French Geog=Geography Geol=Geology Geom=Geometry Ger=German
    Gr=Greek Gram=Grammar Gun=Gunnery Heb=Hebrew Her=Heraldry Hind|Hindoo=Hindu Hist=History Horol=Horology
    Hort=Horticulture Hydraul=Hydraulics Internat=International Jew=Jewish Lat=Latin Lit=Literature Mach=Machinery
    Mag=Magnetism Man=Manege Manuf=Manufacturing Mar=Maritime Math=Mathematics Mech=Mechanics Med=Medicine
    Metal=Metallurgy Metaph=Metaphysics Meteor|Meteorol=Meteorology Micros=Microscopy Mil=Military Min=Mineralogy
    Mod=Modern Moham=Mohammedan Mus=Music Myth=Mythology Nat=Natural Naut=Nautical Nav=Naval Numis=Numismatics O=Old
    Opt=Optics Org=Organic Paint=Painting Paleon|Paleont=Paleontology Pathol=Pathology Per=Persian Persp=Perspective
    Pharm=Pharmacy Philol=Philology Philos=Philosophy Phon=Phonetics Photog=Photography Photom=Photometry
    Phren=Phrenology Phys=Physics Physiol|Phisiol=Physiology Poet=Poetry Polit=Political Print=Printing
    Pros=Prosody Psychol=Psychology Pyrotech=Pyrotechny Rhet=Rhetoric Rom=Roman Scand=Scandinavian Sci=Science
    Scot=Scots Script=Scripture Sculp=Sculpture Sp=Spanish Surg=Surgery Surv=Surveying Teleg=Telegraphy
    Theat=Theater Theol=Theology Trig=Trigonometry Typog=Typography Univ=Universities Veter=Veterinary
    Zoöl|Zool|Zoël|Zoäl|Zöol|Zoö|Zoölogy=Zoology
""")
_USAGE_WORDS = _table("""
    obs|obsolete=obsolete obsoles|obsolescent=obsolescent r|rare|rarely=rare colloq|collog|colloquial=colloquial
    archaic=archaic slang=slang cant=cant low=low vulgar=vulgar poet|poetic|poetical|poetry=poetic recent=recent
    prov|provincial=provincial dial=dialectal local=local humorous|jocose|jocular|ludicrous|sportive=humorous
    fig=figurative contemptuous|contempt=contemptuous eng|england=England scot|scotch|scotland=Scotland
    us=United_States ireland|irish=Ireland india|indies=India australia=Australia canada=Canada africa=South_Africa
    latinism=Latinism gallicism=Gallicism
""")
_LETTERS = re.compile(r"[^\W\d_]+(?:['-][a-z]*)?")
_ETYMOLOGIES = ("See ", "Cf.", "From ", "Named ", "So ", "L.", "F.", "Gr.", "NL.", "LL.", "OE.", "OF.", "AS.", "Pref.")
_NO_FIELD = re.compile(
    r"^[^A-Z]|, [a-z]+\b(?<!etc)|^(?:Pron|Written|Usually|Often|See|Used|With|Generally|Commonly|Chiefly)"
)


@cache
def fields(label: str) -> tuple[str, ...]:
    """The subjects named by the inside of `(Bot. & Zoöl.)`; none if it is other matter in brackets."""
    if not 2 < len(label) <= 50 or _NO_FIELD.search(label):
        return ()
    found = []
    for part in re.split("[&,;]", label):
        words = " ".join(_LETTERS.findall(part))
        for short, full in _FIELD_PHRASES.items():
            words = re.sub(rf"\b{short}\b", full, words)
        if words and words != "etc":
            found.append(" ".join(_FIELD_WORDS.get(word, word) for word in words.split()))
    return tuple(found)


@cache
def usage(label: str) -> tuple[str, ...]:
    """The restrictions named by the inside of `[Obs. or Prov. Eng.]`; none if it is other matter in brackets."""
    if label.startswith(_ETYMOLOGIES):
        return ()
    words = _LETTERS.findall(label.lower().replace("u. s", "us").replace("u.s", "us"))
    found = [_USAGE_WORDS[word] for word in words if word in _USAGE_WORDS]
    # "[Prov. Eng.]" is a label; "[Prov. Eng. scoul to burn]" is an etymology.
    return tuple(dict.fromkeys(found)) if 3 * len(found) > len(words) or label.startswith("Obs") else ()
