"""Make the embedded word list from Debian's scowl package.

    apt-get install scowl && python scripts/make_wordlist.py

SCOWL keeps names, contractions and most abbreviations in files of their own, which are not read.
The lists of exceptions below are model-labelled.
"""

import codecs
import gzip
import re
import shutil
import string
from pathlib import Path

SCOWL = Path("/usr/share/dict/scowl")
NOTICE = Path("/usr/share/doc/scowl/copyright")
DATA = Path(__file__).parent.parent / "src/wordgames/lexicon/data"

SIZES = (35, 50, 70, 80)
SPELLINGS = ("english", "american", "variant_1", "variant_2")

SYMBOLS = "csc csch coth dkl esc hhd ios kb kcal lm ln lx mb mf psia psid sech ssh tanh ufo ufos"
LETTER_PLURALS = {letter + "s" for letter in string.ascii_lowercase} - {"as", "is", "us"}

# Words whose main sense is a slur, in ROT13 so that nobody meets them by accident. Words with a
# common harmless sense stay, and so does mere vulgarity.
SLURS = """
    arteb arteburnq artebvfz artebvq artebvqny arterff avttn avttnm avttnu avttre avttrel
    avttreqbz avttreurnq avttrevfu avttrevfz avttreyvat bpgbebba bsnl cbbir cbbsgnu cbbsgre cbbsl
    cbynpx cncvfg cncvfgel cncvfu cnxv crpxrejbbq cvpnavaal cvppnavaal cvpxnavaal dhnqebba enturnq
    erqfxva fcnm fcnmm fcvp fcvpx fcvx fdhnj fdhnjzna fdhnjzra fnzob fpuinegmr fpujnegmr furrarl
    furravr furtrgm furznyr fuvpxfn fuvxfn fuvxfr fuxbgmvz gbjryurnq genaal genaavr jbc jbt
    jbttvfu jrgonpx juvgrl lvq nob noob obpur obuhax ohpxen ohyyqlxr pbbanff pbbyl pbbyvr puvaxl
    puvaxvr qlxr qlxrl qnexl qnexrl qnexvr qntb qvxrl snt snttbg snttbgel snttbgl snttl tbbx tbl
    tblvfu tblvz tbyyljbt tbyyvjbt tbyyvjbtt ternfronyy tevatb tevatn tlc tlccb tlccre trrpurr
    tvamb tvccb ubaxl ubaxrl ubaxvr ubzb uhaxvr unbyr uror vawha wnc wrj wvtnobb xenhg xnanxn
    xnssve xnsve xvxr yhoen yrfob yrm yrmm yrmml yrmmvr zbat zbatby zbatbybvq zbatbyvfz zbatbyvna
    zhynggb zhynggerff zvpx
"""
# Ordinary words that look like a slur with an ending.
HARMLESS = {"japed", "japes", "japing", "fagged", "fagging", "spiced", "spices", "spicing"}
HARMLESS |= {"spiked", "spikes", "spiking"}


def slurs() -> set[str]:
    forms = set()
    for word in codecs.decode(SLURS, "rot13").split():
        forms |= {word + ending for ending in ("", "s", "es", "ed", "ing")}
        forms |= {word + word[-1] + ending for ending in ("es", "ed", "ing")}
        if word.endswith("y"):
            forms.add(word[:-1] + "ies")
    return forms - HARMLESS


def scowl_words(size: int) -> set[str]:
    """Return the plain A-Z words of SCOWL up to a size."""
    return {
        word
        for spelling in SPELLINGS
        for path in SCOWL.glob(f"{spelling}-words.*")
        if int(path.suffix[1:]) <= size
        for word in path.read_text(encoding="utf-8").split()
        if re.fullmatch("[a-z]{2,}", word)
    }


def additions() -> dict[int, list[str]]:
    """Return the words that each size adds to the one before."""
    seen = set(SYMBOLS.split()) | LETTER_PLURALS | slurs()
    added = {}
    for size in SIZES:
        added[size] = sorted(scowl_words(size) - seen)
        seen.update(added[size])
    return added


def main() -> None:
    for size, words in additions().items():
        text = "".join(f"{word}\n" for word in words)
        (DATA / f"scowl-{size}.txt.gz").write_bytes(gzip.compress(text.encode(), mtime=0))
        print(f"size {size} adds {len(words):,} words")
    shutil.copyfile(NOTICE, DATA / "SCOWL-NOTICE.txt")


if __name__ == "__main__":
    main()
