"""Make the embedded word list from Debian's scowl package, and its weights from Google Books.

    apt-get install scowl
    curl -O https://norvig.com/google-books-common-words.txt
    python scripts/make_wordlist.py google-books-common-words.txt

SCOWL keeps names, contractions and most abbreviations in files of their own, which are not read.
The lists of exceptions below are model-labelled.
"""

import argparse
import codecs
import math
import re
import shutil
import string
import unicodedata
from pathlib import Path

from wordgames import Lexicon
from wordgames.lexicon._formats import saved

SCOWL = Path("/usr/share/dict/scowl")
NOTICE = Path("/usr/share/doc/scowl/copyright")
DATA = Path(__file__).parent.parent / "src/wordgames/lexicon/data"

# Each vocabulary holds the words of SCOWL up to one of its sizes.
SIZES = {"basic": 35, "common": 50, "large": 70, "full": 80}
SPELLINGS = ("english", "american", "variant_1", "variant_2")
SPELLINGS += ("british", "british_z", "british_variant_1", "british_variant_2")

# Peter Norvig's file has every word that the English books of the Google Books Ngram data use at
# least this often. He gives the total of the counts, by which a copy of the file is checked.
MIN_COUNT = 100_000
TOTAL_COUNT = 743_842_922_321
# A weight is a word's occurrences in a billion words, which is at least 134 if it was counted. The
# next two tables go by the first vocabulary that has the word, and their values are guesses.
UNCOUNTED_WEIGHTS = {"basic": 60, "common": 30, "large": 10, "full": 3}
# The counts ignore case, so a rare word such as JAMES would otherwise weigh as much as the name.
MAX_WEIGHTS = {"basic": math.inf, "common": math.inf, "large": 2000, "full": 500}
# Google counts CANNOT as CAN and NOT, so it takes the count of a word that seems about as common.
COUNTED_AS = {"cannot": "perhaps"}

# Words that SCOWL files as abbreviations, though it may have their plurals as words. The rare
# ones are those that ENABLE, a public-domain list for word games, also takes for words.
EVERYDAY_STEMS = """
    admin app aw bio bot bro comp dev diff gen hm intro mag maths max med morph ok op prelim rec sec
    stat tech
"""
RARE_STEMS = """
    aa ab abamp abs ae aff al alt ar att ave bal bo col consol cor cos cosec cotan cum dag dal del
    dol dom dup ed eff el emf eng es fem guar hist hon hyp incog jun jus lang lat lav lex li lin
    ling litho mach mem mixt mm mo mol mon mor mos mun mus nom nos oe os pam para ped pend phon phot
    photog plat prog pseud psi rad reg rem res ret rom sae scot sculp sel sen ser soph syn tae tel
    therm tinct trans trop var vert vis
"""

# Words newer than SCOWL, or commoner now than it has them, each with its other forms.
EVERYDAY_NEW_WORDS = """
    admins autocorrect autocorrected autocorrects bestie besties bots bromance bros chatbot chatbots
    chatroom chatrooms contactless covid crypto cyberattack cyberattacks cybersecurity dataset
    datasets devs ebook ebooks emoticon emoticons filename filenames gameplay gif gifs hotspot
    hotspots influencer influencers livestream livestreamed livestreaming livestreams lockdown
    lockdowns metadata morphed morphing morphs nonbinary offline onesie onesies passcode passcodes
    podcaster podcasters popup popups quinoa ramen ransomware reboot rebooted rebooting reboots
    screensaver screensavers stats staycation staycations sudoku takeaway takeaways techs
    touchscreen touchscreens transgender treehouse treehouses unfollow unfollowed unfollowing
    unfollows unmute unmuted unmutes unmuting vlog vlogged vlogger vloggers vlogging vlogs
    walkthrough walkthroughs webpage webpages wellbeing wifi
"""
OTHER_NEW_WORDS = """
    adulting autocomplete autofill backend backends bloatware bodycam bodycams bromances codebase
    codebases copyleft crowdsource crowdsourced crowdsources crowdsourcing cruft dashcam dashcams
    deplatform deplatformed deplatforming deplatforms doomscroll doomscrolled doomscrolling
    doomscrolls downvote downvoted downvotes downvoting dox doxed doxes doxing doxx doxxed doxxes
    doxxing dropdown dropdowns ebike ebikes ecommerce esport esports ew fintech flexitarian
    flexitarians frontend frontends genderqueer geotag geotagged geotagging geotags glamping
    glitched glitching hangry jeggings kombucha kombuchas livestreamer livestreamers mansplain
    mansplained mansplaining mansplains matcha metaverse microblog microblogging microblogs
    microplastic microplastics modded modding nerf nerfed nerfing nerfs neurodivergent neurodiverse
    newline newlines noob noobs onboarding overclock overclocked overclocking overclocks paywalled
    photobomb photobombed photobombing photobombs pickleball respawn respawned respawning respawns
    rideshare rideshares ridesharing satnav satnavs speedrun speedruns sudokus superfood superfoods
    superuser superusers telehealth upcycle upcycled upcycles upcycling upvote upvoted upvotes
    upvoting vaper vapers yeet yeeted yeeting yeets
"""
ADDED = {50: EVERYDAY_STEMS + EVERYDAY_NEW_WORDS, 70: OTHER_NEW_WORDS, 80: RARE_STEMS}

SYMBOLS = "csc csch coth dkl esc hhd ios kb kcal lm ln lx mb mf psia psid sech ssh tanh ufo ufos"
LETTER_PLURALS = {letter + "s" for letter in string.ascii_lowercase} - {"as", "is", "us"}

# Words whose main sense is a slur, in ROT13 so that nobody meets them by accident. Words with a
# common harmless sense stay, and so does mere vulgarity.
SLURS = """
    abacncvfg anapl anapr arteb artebcuvy artebcuvyr artebcuvyvfg artebcuvyvfz arteburnq artebvfz
    artebvq artebvqny arterff avgpuvr avtevghqr avttn avttnm avttnu avttre avttrel avttreqbz
    avttreurnq avttrevfu avttrevfz avttreyvat bpgbebba bpgnebba bsnl byqfdhnj cbbir cbbsgnu cbbsgre
    cbbsl cbcrel cbcvfu cbcvfuyl cbhsgre cbynpx cbzzl cbzzvr cncvfg cncvfgel cncvfgvp cncvfgvpny
    cncvfgvpnyyl cncvfu cncvfure cncvfz cnxv crpxrejbbq cvpnavaal cvppnava cvppnavaal cvpxnavaal
    dhnegrebba dhnqebba dhvagebba ebbvarx enturnq ergneqngr erqfxva fcnm fcnmm fcvp fcvpx fcvx fdhnj
    fdhnjzna fdhnjzra fnjarl fnzob fpuinegmr fpujnegmr fuinegmr fulybpx furrarl furravr furtrgm
    furznyr fuvpxfn fuvxfn fuvxfr fuvxfru fuxbgmvz fvjnfu gbjryurnq genaal genaavr gneoehfu jbbsgre
    jbc jbt jbttvfu jrgonpx juvgrl lvq mnzob nob noob obbat obpur obuhax ohpxen ohyyqlxr ovatuv
    oynpxnzbbe pbba pbbanff pbbyl pbbyvr pbyberqf pubyb pubyn puvaxl puvaxvr qlxr qlxrl qlxvre
    qlxvrfg qnexl qnexrl qnexvr qntb qvqnxnv qvqqvpbl qvqvpbl qvqvpbv qvxrl snt snttbg snttbgel
    snttbgl snttbgvatf snttl snttrel snttvre snttvrfg tbbx tbl tblvfpu tblvfu tblvz tbyyljbt
    tbyyvjbt tbyyvjbtt ternfronyy tevatb tevatn thoonu tlc tlccb tlccre trrpurr tvamb tvccb tvccl
    ubaxl ubaxrl ubaxvr ubzb uhaxvr unbyr unysoerrq uror vawha wnc wrfhvgel wrj wvtnobb xenhg xnanxn
    xnssve xnsve xvxr yhoen yrfob yrm yrmm yrmml yrmmvr zbat zbatby zbatbybvq zbatbyvfz zbatbyvna
    zhag zhfgrr zhynggb zhynggerff zhynggn zrfgrr zvpx
"""
# Ordinary words that look like a slur with an ending.
HARMLESS = {"japed", "japes", "japing", "fagged", "fagging", "spiced", "spices", "spicing"}
HARMLESS |= {"spiked", "spikes", "spiking", "munting"}


def slurs() -> set[str]:
    forms = set()
    for word in codecs.decode(SLURS, "rot13").split():
        forms |= {word + ending for ending in ("", "s", "es", "ed", "ing")}
        forms |= {word + word[-1] + ending for ending in ("es", "ed", "ing")}
        if word.endswith("y"):
            forms.add(word[:-1] + "ies")
    return forms - HARMLESS


def unaccented(text: str) -> str:
    return re.sub("[\u0300-\u036f]", "", unicodedata.normalize("NFD", text))


def scowl_words(size: int) -> set[str]:
    """Return the A-Z words of SCOWL up to a size. As on tiles, café is spelled cafe."""
    return {
        word
        for spelling in SPELLINGS
        for path in SCOWL.glob(f"{spelling}-words.*")
        if int(path.suffix[1:]) <= size
        for word in unaccented(path.read_text(encoding="utf-8")).split()
        if re.fullmatch("[a-z]{2,}", word)
    }


def vocabularies() -> dict[str, Lexicon]:
    """Return each vocabulary, which holds all the words of the one before."""
    left_out = set(SYMBOLS.split()) | LETTER_PLURALS | slurs()
    words: set[str] = set()
    made = {}
    for name, size in SIZES.items():
        words.update(scowl_words(size), ADDED.get(size, "").split())
        made[name] = Lexicon(words - left_out)
    return made


def book_counts(path: Path) -> dict[str, int]:
    """Return the count of each word in Norvig's file."""
    rows = map(str.split, path.read_text(encoding="ascii").lower().splitlines())
    counts = {word: int(count) for word, count in rows if int(count) >= MIN_COUNT}
    if sum(counts.values()) != TOTAL_COUNT:
        raise SystemExit(f"the counts in {path} do not add up to {TOTAL_COUNT:,}")
    return counts


def word_weights(lexicons: dict[str, Lexicon], counts: dict[str, int]) -> dict[str, float]:
    """Return the weight of each word, which is the same in every vocabulary that has it."""
    weights: dict[str, float] = {}
    for name, lexicon in lexicons.items():
        for word in set(lexicon) - weights.keys():
            per_billion = round(counts.get(COUNTED_AS.get(word, word), 0) * 10**9 / TOTAL_COUNT)
            weights[word] = min(per_billion or UNCOUNTED_WEIGHTS[name], MAX_WEIGHTS[name])
    return weights


def main() -> None:
    parser = argparse.ArgumentParser(description="Make the embedded word list and its weights.")
    parser.add_argument("counts", type=Path, help="the file google-books-common-words.txt")
    counts = book_counts(parser.parse_args().counts)
    lexicons = vocabularies()
    weights = word_weights(lexicons, counts)
    for name, lexicon in lexicons.items():
        lexicon.save(DATA / f"{name}.wgl")
        # The weights have a file of their own, so that a program that uses none never reads them.
        weighted = Lexicon({word: weights[word] for word in lexicon})
        packed = saved.unpack(weighted.to_bytes(), name).weights
        assert isinstance(packed, bytes)
        (DATA / f"{name}.weights").write_bytes(packed)
        counted = sum(word in counts for word in lexicon)
        print(f"{name} has {len(lexicon):,} words, of which {counted:,} were counted")
    shutil.copyfile(NOTICE, DATA / "SCOWL-NOTICE.txt")


if __name__ == "__main__":
    main()
