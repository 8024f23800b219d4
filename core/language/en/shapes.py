"""The shapes of a plain answer. A clause that has none of them is never saved without the customer's yes.

A clause is some values and names of facts, with other words around them. Each shape lists, for some kinds of value, the
words that may come before or between those, and the words that may come after the last one. So "it is brick" is an
answer, and "brick is nice" is not. A hedge may stand anywhere, and so may a fact's own `chatter`.
"""

from dataclasses import dataclass
from enum import Flag, auto
from functools import cache

from core.language.en.harmless import OPINIONS, SOURCES
from core.language.en.tokens import stem


class Kind(Flag):
    """What a value is about, as far as that decides which words may stand around it."""

    LEVEL = auto()
    """A deductible or a limit that is picked from a few."""
    ADD_ON = auto()
    LIMIT = auto()
    """An amount of cover."""
    START = auto()
    CHOICE = auto()
    DETAIL = auto()
    """A choice that describes one driver or vehicle."""
    ITEM = auto()
    """Something on a checklist that is said to be there."""
    POLICY = auto()
    """Any other yes-or-no fact, such as being insured."""
    ABSENCE = auto()
    SIZE = auto()
    RATE = auto()
    PRICE = auto()
    YEAR = auto()
    AGE = auto()
    """How long ago something was done, given as an age or as the year of an update."""
    EVENT = auto()
    PLACE = auto()
    PERSON = auto()
    """A name, a birth date, a contact detail or any other text."""
    RECORD = auto()
    """A vehicle, or the noun for a driver or a vehicle."""

    # These describe a clause and not a value.
    CHANGE = auto()
    QUOTE = auto()
    LABELLED = auto()
    CITED = auto()
    CHATTER = auto()
    PAST = auto()
    UNKNOWN = auto()
    REMARK = auto()

    COVER = LEVEL | ADD_ON | LIMIT | START
    FIGURE = LIMIT | SIZE | RATE | PRICE


ANY_KIND = ~Kind(0)


@dataclass(frozen=True)
class Shape:
    kinds: Kind
    before: str
    """A word in capitals stands for every word with that `WordRole`."""
    after: str = ""


WISHES = """want wanna wanted need needed hoping trying looking interested prefer will would could should might gonna
    going shall expect getting planned scheduled"""
PAST = "was were had used until once originally"

_BUILDING = "home house place residence apartment condo"
_HOME = f"{_BUILDING} property"
_ROUGHLY = "about around bout round like maybe perhaps somewhere say figure closer near nearly of"
_APPROVING = f"is are would will should be sounds seems looks works work do it suit me us {OPINIONS}"
_UPDATED = "replaced updated redone redid relaid installed upgraded renovated remodeled restored done did been"
_ROOMS = """in the my our out back yard backyard den kitchen hall hallway living dining room every on each floor level
    parlor parlour lanai bedroom"""

SHAPES = (
    # Any clause: "Well, it's a ...", "sorry, I said ...".
    Shape(
        ANY_KIND,
        before="""a an the this that which it my our we us is are am be and or but : / - $ @ SELF THEY YES NO OOPS
            ACTUALLY QUOTE ONLY""",
        after="YES NO OOPS ACTUALLY ONLY QUOTE right :",
    ),
    # "Let's go with 2500", "water backup would be good".
    Shape(
        Kind.COVER,
        before=f"""{WISHES} i me say let go take keep stick pick choose use put do can at on in to for of with option
            choice level amount give get gimme id like maybe one handle carry opt grab ALSO SAME""",
        after=f"{_APPROVING} one option choice coverage for on of the ALSO",
    ),
    Shape(
        Kind.LEVEL,
        before="state bank lender tier package plan make see step up down back leave ALL REST",
        after="level tier package plan them other state you offer have ALL REST SAME",
    ),
    Shape(Kind.ADD_ON, before="those these them any you show what ALL REST ALL_BUT", after="protection ALL"),
    Shape(
        Kind.LIMIT,
        before=f"{_ROUGHLY} {_HOME} total worth cost whole thing back up",
        after="total in worth to the whole thing",
    ),
    Shape(
        Kind.START, before="by from day date morning ready got make coverage policy around", after="onwards day date"
    ),
    # "It's a brick house", "we keep it in the garage".
    Shape(
        Kind.CHOICE | Kind.DETAIL,
        before="""say type kind style regular normal standard typical ordinary usual plain simple basic whole
            entire as in on at of to out with use got have has doing there they one maybe new do went ALL REST SAME""",
        after="it in with the my our on at of this that one here there front yet anything or ALL",
    ),
    Shape(
        Kind.CHOICE,
        before=f"{_HOME} for made over stay structure",
        after=f"""{_HOME} a an type style system material structure first new old victorian tudor cape cod everywhere
            throughout else for all year outside res""",
    ),
    Shape(
        Kind.DETAIL,
        before="his her own from hold keep kept leave stay sit goes bought building been any like would ALSO",
        after="""night overnight every each most outside out off building complex dorm rowhouse townhouse spot through
            from to thing like ALSO""",
    ),
    # "We have a pool out back", "no, we've never had to file one".
    Shape(
        Kind.ITEM | Kind.ABSENCE,
        before=f"""{_HOME} there have has got do does with on to of by some any anything those these them other else
            thing stuff working usual basic standard regular normal pro professional central protection one ALL REST
            ALSO NONE ALL_BUT""",
        after=f"{_ROOMS} {_HOME} system installed throughout inside outside here there with a for up to code ALL ALSO",
    ),
    Shape(Kind.ITEM, before="small big large tiny new old"),
    Shape(
        Kind.ABSENCE,
        before="""had ever been file filed made make can in so far date need want yet since for me like say more lucky
            contact NOT""",
        after="ever yet or anything any us so far to date filed on this record down NONE",
    ),
    # "I've been with Geico for ten years", "it did lapse last winter".
    Shape(
        Kind.POLICY,
        before="""there have has been let do does did ever any through with at on in for of got since old
            company insurer carrier provider policy coverage insurance about like few weeks days months couple ALL NONE
            NOT""",
        after="""in for of a the on my old last bit few weeks days months couple ago winter spring summer fall yet ever
            so far to date policy coverage insurance got long time year me NONE ALL""",
    ),
    # "It has about 2,000 sq ft over two floors", "I drive 9,000 a year", "it cost 30k new".
    Shape(
        Kind.SIZE,
        before=f"""{_ROUGHLY} {_BUILDING} there over on in little total overall has have living space area finished
            measures whole across with comes offer offering feature featuring boast all""",
        after=f"{_HOME} total overall of living space area finished tall in all",
    ),
    Shape(
        Kind.RATE,
        before=f"""{_ROUGHLY} drive driven drove do does put on go runs averages averaging average log clock expect will
            would should over little more estimate with in ALL ALSO""",
        after="tops in a on average between the two of us ALL HIGHEST",
    ),
    Shape(
        Kind.PRICE,
        before=f"{_ROUGHLY} was cost price new for UNSURE would have been originally over",
        after="new when it was back",
    ),
    # "It was built in 1978", "we redid the roof three years ago".
    Shape(
        Kind.YEAR,
        before=f"{_ROUGHLY} {_HOME} in was from finished year being new model dates back",
        after=f"{_HOME} model",
    ),
    Shape(
        Kind.AGE,
        before=f"""{_ROUGHLY} {_UPDATED} when until have has got went put on in to for since they them their those these
            any anything other new last from year system gas central supply line over by with seller during remodel
            renovation back way do ALL REST SAME ALSO UNSURE NONE NOT ORIGINAL""",
        after=f"""{_UPDATED} {_HOME} was were to the for of on any them it that me other old ALL REST SAME ALSO UNSURE
            NONE""",
    ),
    # "We had a water claim in 2024, and they paid 7,000".
    Shape(
        Kind.EVENT,
        before=f"""{_ROUGHLY} there was were had have has got get gotten did been they their damage paid payout cost
            filed happened occurred caused issued received took went came made from at by on in to for with into out
            through under when while way back small big large minor tiny last year date type amount total insurer
            insurance company policy some den room due because one going ALSO ANOTHER SAME NOT""",
        after="damage paid out payout in my the one ALSO",
    ),
    # "The house is in Ohio", "reach me at 503-555-0142".
    Shape(
        Kind.PLACE,
        before=f"""{_HOME} in at to of for state code number located location based situated here there out up down on
            issued city town with do you ALSO SAME ALL""",
        after=f"{_HOME} in state area one issued it ALSO",
    ),
    Shape(
        Kind.PERSON,
        before="""i me was on at as to by of for with in located work mailto would contact call reach send use put down
            here there full number date make can you who info details client customer applicant go have has last first
            new get ALSO ANOTHER SAME""",
        after="here as the contact one is fine best works ALSO",
    ),
    # "I drive a blue 2019 Camry", "my son will be driving too".
    Shape(
        Kind.RECORD,
        before=f"""{WISHES} there have has got get bought drive new old little with other one on in to for of
            make model color colour put do does ANOTHER ALSO ALL""",
        after="on it here the policy to insure of us ALSO",
    ),
    # "Can you put it back up to 5000?", "take Sam off".
    Shape(
        Kind.CHANGE,
        before=f"""{WISHES} {PAST} CHANGE REQUEST ADD REMOVE REPLACE ALSO ALL REST i me up down off out back from at by
            on in to for of with into those these them you take took let see show can cost price do get go put went got
            have what make made policy quote year""",
        after="CHANGE REMOVE SELF ADD off out on from to the my it policy quote cost do be would back",
    ),
    # "I'm looking for a quote on my house".
    Shape(
        Kind.QUOTE,
        before=f"""{WISHES} {_HOME} quote estimate insurance insure insuring insured policy coverage cover covered rate
            price get give got help can i me you at on in to for of with new old shopping compare comparing client
            customer lender bank says do let ho located like id some family his her own""",
        after=f"{_HOME} quote estimate insurance policy coverage need needed to insure for on it a an my our in",
    ),
    # With the fact's name beside the value: "we put the roof on in 2020".
    Shape(
        Kind.LABELLED, before="put got has have hold made went came on in to of with from cost price can get ALSO SAME"
    ),
    Shape(Kind.PAST, before="was were had", after="was were"),
    # "The listing says 2,100".
    Shape(Kind.CITED, before=f"{SOURCES} says said shows lists listed per according to from put at in"),
    # A clause that gives nothing: "that's fine", "I checked", "I have AAA".
    Shape(
        Kind.REMARK,
        before=f"""{SOURCES} {OPINIONS} ALSO would says can did ALL of them you me say sounds seems looks works been
            being all about back got checked checking from for in to copying copied pasting pasted following follows
            note notes details info information here there day morning love transposed digits typed maybe let i one
            thing location color show""",
    ),
    Shape(Kind.CHATTER, before="have has does with on of regular gas"),
    Shape(Kind.UNKNOWN, before="UNSURE of on how old year when age"),
)

_LOOKS = """red black white gray grey brown green blue tan beige maroon silver gold painted old fashioned little
    conventional traditional antique modern historic residential"""
_NEUTRAL = {
    ~Kind.AGE: OPINIONS,
    ANY_KIND: f"{SOURCES} a an the it is i my we our your as and about right always comma period",
    Kind.COVER: "be me us what would might ought feel seem strike must in to at age",
    Kind.LEVEL | Kind.LIMIT | Kind.START: """lean leaning toward towards aim afford swing manage stomach splurge pencil
        play sign target carried safer better cheapest hoping want has have had were can could up down for on with
        keep cover legal whatever help sleep night kick off put latest norm typical gather renews new one start""",
    Kind.FIGURE
    | Kind.AGE
    | Kind.YEAR: "somewhere neighborhood ballparking hair whopping hazard conservatively measured",
    Kind.RATE: "rack up travel barely manage capped at driving highway",
    Kind.AGE: "solid held earned passed test on road spring summer fall winter",
    Kind.CHOICE | Kind.DETAIL | Kind.ITEM: f"""{_LOOKS} poured galvanized corrugated dimensional cast iron gravel paved
        wireless lap serves belongs describe tucked squeeze pull""",
    Kind.RECORD: f"{_LOOKS} picked up purchased inherited recently certified four door veh ins",
    Kind.EVENT: "suffered nailed wrecked exploded thieves let go pay on from country road nobody hurt",
    Kind.PLACE: "northern southern eastern western central upstate rural coastal sunny downtown moved sits stay",
}
"""Words that make an answer less than plain, and leave its value as it is. Such an answer is offered for a yes."""

WORDS = frozenset(stem(word) for shape in SHAPES for word in f"{shape.before} {shape.after}".split())


@cache
def words_around(kinds: Kind) -> tuple[frozenset[str], frozenset[str]]:
    """The stems of the words that may come before, and of those that may come after."""
    shapes = [shape for shape in SHAPES if shape.kinds & kinds]
    before = frozenset(stem(word) for shape in shapes for word in shape.before.split())
    return before, frozenset(stem(word) for shape in shapes for word in shape.after.split())


def is_neutral(phrase: str, kind: Kind) -> bool:
    known = {stem(word) for kinds, words in _NEUTRAL.items() if kind in kinds for word in words.split()}
    return known.issuperset(map(stem, phrase.split()))
