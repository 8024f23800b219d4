"""Who drives, and in which state."""

from core.facts.choices import Choice
from core.facts.dates import Date, years_between
from core.facts.fact import Answer, Facts, Refusal
from core.facts.numbers import Age
from core.facts.places import STATES, State, Zip, state_of_zip
from core.facts.records import Records
from core.facts.rules import not_offered
from core.facts.texts import Name
from core.facts.vocabulary_hints import phrases
from core.text.translation import _

YOUNGEST_YEARS, OLDEST_YEARS = 16, 100
FIRST_LICENSED_AT_YEARS = 15


def _age(driver: Facts) -> int:
    return years_between(driver[DATE_OF_BIRTH], driver.today)


def _of_driving_age(driver: Facts) -> str | None:
    if YOUNGEST_YEARS <= (age := _age(driver)) <= OLDEST_YEARS:
        return None
    return _(
        "I can quote drivers aged {youngest_years} to {oldest_years}, and that date of birth makes the age {age}."
    ).format(youngest_years=YOUNGEST_YEARS, oldest_years=OLDEST_YEARS, age=age)


def _licensed_within_lifetime(driver: Facts) -> str | None:
    if DATE_OF_BIRTH in driver and _age(driver) >= YOUNGEST_YEARS:
        most = _age(driver) - FIRST_LICENSED_AT_YEARS
        if driver[YEARS_LICENSED] > most:
            return _("At age {age}, years licensed can be at most {most}.").format(age=_age(driver), most=most)
    return None


def _state_of_zip(policy: Facts) -> str | None:
    return state_of_zip(policy[ZIP]) if ZIP in policy and policy.asks(ZIP) else None


def _likely_state(policy: Facts) -> str | None:
    return _state_of_zip(policy) or next((driver.get(LICENSE_STATE) for driver in policy.each(DRIVERS)), None)


def _zip_is_in_state(policy: Facts) -> Refusal | None:
    state, actual = policy.get(STATE), _state_of_zip(policy)
    if refusal := not_offered(actual, policy):
        return refusal
    if state and actual and state != actual:
        conflict = _("ZIP code {zip} is in {state}, not {other_state}. In which state is the car kept?").format(
            zip=policy[ZIP], state=_(STATES[actual]), other_state=_(STATES[state])
        )
        return Refusal(conflict, unless={STATE.name: actual})
    return None


FULL_NAME = Name(
    "full_name",
    "Name",
    "What's {it}'s full name?",
    help="Each driver is listed on the quote by name.",
    example="Alex Example",
    words=phrases("name, full name, named, named insured, name is, called, surname"),
)
DATE_OF_BIRTH = Date(
    "date_of_birth",
    "Date of birth",
    "What's {it}'s date of birth?",
    help="The date of birth confirms that the driver is old enough, and in most states age bears on the price.",
    example="March 5, 1988",
    words=phrases("date of birth, dob, d o b, born, born in, birthday, bday, birth date, birthdate"),
    decoys=phrases("after my birthday, before my birthday, on my birthday, for my birthday"),
    rules=(_of_driving_age,),
)
LICENSE_STATE = State(
    "license_state",
    "License state",
    "Which state issued {it}'s license?",
    help="I need only the state that issued the license, never its number.",
    example="Ohio",
    words=phrases("license, licence, licensed, license state, dl, drivers license"),
    decoys=phrases("born in"),
    chatter=phrases("from, got, got it, carry, dmv, renewed, just renewed"),
)
LICENSE_STATUS: Choice[str] = Choice(
    "license_status",
    "License",
    "Does {it} have a valid license or a learner's permit?",
    help="A driver needs a valid license or a permit to be quoted.",
    words=phrases("license, licence, license status, status, dl, drivers license"),
    yields="valid",
    decoys=phrases("parking permit, get my permit, get my license"),
    hints=(Answer("valid", "Yes", phrases("yes, yeah, yea, yep, yup, y, absolutely, definitely")),),
    vague=phrases("full, current, regular, normal, standard, good, active, up to date, status, expired"),
    answers=(
        Answer(
            "valid",
            "Valid",
            phrases(
                "full, full license, fully licensed, active, good standing, current, regular, normal, standard, "
                "good, up to date, license is good, unrestricted, real license"
            ),
        ),
        Answer("permit", "Permit", phrases("learner, learners permit, learning permit, instruction permit")),
        Answer(
            "suspended",
            "Suspended",
            phrases("revoked"),
            refusal="I can't quote a driver whose license is suspended. Type “agent” to reach a person about it.",
        ),
        Answer(
            "expired",
            "Expired",
            refusal="I can't quote a driver whose license has expired. Type “agent” to reach a person about it.",
        ),
    ),
)
YEARS_LICENSED = Age(
    "years_licensed",
    "Years licensed",
    "How many years has {it} been licensed?",
    help="Years licensed are whole years since the first license, in any state. For less than a year, say 0.",
    example="12",
    words=phrases("licensed, license, licence, licensed for, driving, years driving, experience, behind the wheel"),
    idioms=(
        Answer(
            0,
            "Just got it",
            phrases(
                "just got my license, just got his license, just got her license, "
                "newly licensed, brand new driver, few months, not yet, not licensed yet"
            ),
        ),
    ),
    chatter=phrases("started, here in america, in america, in this country"),
    vague=phrases("just got it, few months, not yet, not licensed yet"),
    at_most=OLDEST_YEARS - FIRST_LICENSED_AT_YEARS,
    rules=(_licensed_within_lifetime,),
)
DRIVERS = Records(
    "drivers",
    "Drivers",
    "Who will be driving?",
    help="Everyone in the household who drives belongs on the quote.",
    words=phrases("driver, person"),
    signs=phrases("drives, will drive, will be driving, be driving, is driving"),
    kin=phrases(
        "wife, husband, spouse, partner, son, daughter, teen, teenager, kid, child, mom, mother, dad, father, "
        "brother, sister, girlfriend, boyfriend, fiance, fiancee, roommate, stepson, stepdaughter, grandson, "
        "granddaughter, bf, gf, hubby"
    ),
    noun="driver",
    fields=(FULL_NAME, DATE_OF_BIRTH, LICENSE_STATE, LICENSE_STATUS, YEARS_LICENSED),
    at_most=6,
    required=True,
    title=lambda driver: driver.get(FULL_NAME),
    article="",
)
STATE: State = State(
    "state",
    "Policy state",
    "In which state is the car kept?",
    help="The policy follows the rules and rates of the state where the car is kept.",
    example="Ohio",
    words=phrases(
        "policy state, kept, keep it, keep the car, garaged, garaging, live, living, moved, moving, relocated, "
        "registered, stays, state"
    ),
    vague=phrases("state"),
    chatter=phrases("will, gonna, going"),
    decoys=phrases("born in"),
    follows=_likely_state,
    because="I'll quote for {value}. If the car is kept in another state, tell me which.",
    rules=(lambda policy: not_offered(policy[STATE], policy),),
)
ZIP: Zip = Zip(
    "zip",
    "Garaging ZIP",
    "What's the ZIP code where the car is kept overnight?",
    help="Rates depend on where the car is kept. The ZIP code is enough, without the street address.",
    example="43215",
    words=phrases("zip, zip code, zipcode, postal code, garaging zip code, garaging zip, garaged, kept"),
    opt_in=True,
    rules=(_zip_is_in_state,),
)
