"""Words that no fact declares and that change no answer.

They are looked up only after every scanner has passed over a word, so they never hide a name or a vehicle. A word that
could deny, date, scale or move a value to someone else does not belong here.
"""

from core.language.en.spelling import without_repeats
from core.language.en.tokens import stem

_INTERJECTIONS = """ugh ouch yikes oof wow whoa woah geez jeez gosh goodness heavens darn dang damn shoot phew whew
    yay aw ha hah hehe lmao omg huh meh eh yo hiya howdy greetings welp oy sigh argh gah ope ooh um uh hm oh ah ok so
    hey yall folks man dude mate bro sheesh golly boy gee lord mercy bummer"""
_COURTESIES = """kindly thankyou thanx tysm appreciate appreciated patient patience welcome gotcha understood noted
    apologies apologize pardon afternoon evening sincerely respectfully gladly happily warmly bless helping assistance
    confusion request requesting inquiry"""
_ADVERBS = """perfectly definitely def actual truly surely frankly apparently presumably evidently officially tho anyhow
    anyways imo iirc afaik guesstimate rough approximate exact precisely thereabouts bc cuz coz personally strictly
    purely naturally seriously genuinely clearly thus therefore hence promptly properly straightaway prolly probs
    nicely"""

_HEDGES = frozenset(map(stem, f"{_COURTESIES} {_ADVERBS}".split()))
_SOUNDS = frozenset(map(without_repeats, _INTERJECTIONS.split()))

OPINIONS = """good great fine nice cool perfect awesome right sweet excellent wonderful lovely fantastic super fair
    sensible decent safe solid happy glad proud careful cute charming cozy beautiful adorable gorgeous comfortable
    modest classic trusty reliable boring quick easy handy helpful useful smart wise important spacious stunning quiet
    sturdy humble tidy neat shiny fancy excited thrilled beloved amazing terrific brilliant ideal adequate sufficient
    acceptable prudent manageable doable reasonable enough plenty best lucky grateful thankful fortunate
    straightforward appropriate worthwhile"""
SOURCES = """county website site online google googled record report inspection inspector appraisal appraiser assessor
    deed paperwork papers document page disclosure sheet form printout badge sticker title registration realtor builder
    contractor calculator tax listing seller"""


def is_a_hedge(word: str) -> bool:
    """An interjection may be drawn out: "ummm"."""
    return stem(word) in _HEDGES or without_repeats(word) in _SOUNDS
