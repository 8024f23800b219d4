"""English words and phrases common to all products, grouped by their role in a sentence."""

from enum import IntEnum, auto

from core.facts.vocabulary_hints import phrases


class WordRole(IntEnum):  # A plain Enum is hashed in Python, and these are looked up all the time.
    FILLER = auto()
    """Gives no value. Whether it may stand beside one is up to `shapes`."""
    HEDGE = auto()
    """A filler that may stand anywhere: a hedge, a courtesy or an interjection."""
    YES = auto()
    NO = auto()
    NOT = auto()
    ALL_BUT = auto()
    """A kind of NOT, which picks the other items of a list."""
    EXCEPT = auto()
    """Makes an exception. Nothing in its sentence is saved without a yes."""
    NONE = auto()
    UNSURE = auto()
    ALL = auto()
    REST = auto()
    SAME = auto()
    ONLY = auto()
    ADD = auto()
    ALSO = auto()
    ANOTHER = auto()
    REMOVE = auto()
    REPLACE = auto()
    CHANGE = auto()
    """Asks for a different value."""
    OOPS = auto()
    """Takes back what was just said."""
    ACTUALLY = auto()
    """Often opens a correction, and often just a sentence."""
    REQUEST = auto()
    """Worded as a question, but meant as an instruction."""
    ADVICE = auto()
    """Asks for an opinion, with or without a question mark."""
    ASIDE = auto()
    """What follows is about someone else, another time, or something that may never happen."""
    PRESENT = auto()
    """Speaks of the policy that they have now, which the new one may or may not follow."""
    QUOTE = auto()
    """Repeats an earlier answer: "I said 6"."""
    SELF = auto()
    THEY = auto()
    ORIGINAL = auto()
    LOWEST = auto()
    MIDDLE = auto()
    HIGHEST = auto()
    ROUGH = auto()
    """A bound, not a figure: "over", "before"."""


_PRICE_WITHOUT = "how much without, how much is it without"
_ALL_BUT = """all but, everything but, all except, everything except, all of them except, all of them but,
    all of those except, all except for, everything except for"""
_PHRASES = {
    WordRole.YES: """yes, yeah, yea, yep, yup, ya, yah, y, sure, correct, affirmative, absolutely, definitely,
        of course, true, indeed, you bet, uh huh, yes sir, yessir, sure why not""",
    WordRole.NO: """no, nope, nah, n, negative, false, naw, not really, no way, not at all, not think so,
        not believe so, not right now""",
    WordRole.NOT: f"""not, not yet, never, without, without a single, with / o, neither, instead of, rather than,
        no more, minus, lack, free of, zero, anything but, moving from, moved from, no change to, no update to,
        no upgrade to, no work on, nothing done to, {_ALL_BUT}, {_PRICE_WITHOUT}""",
    WordRole.ALL_BUT: _ALL_BUT,
    WordRole.EXCEPT: "except, except for, apart from, aside from, other than, besides, with the exception of",
    WordRole.NONE: """none, nothing, neither, n / a, na, nada, zilch, none of those, none of these, none of them,
        no thanks, none of that, none of above, no thank you, clean, spotless, clean record, clean driving record,
        clean slate, record is clean, all clear, skip, skip it, pass, im good, im good without, not one, not any,
        not a thing, not a single one, not have any of them, not interested, nothing else, nothing more, nil, zippo,
        neither one, neither of them, neither of those, squeaky clean, clean as a whistle, none of the three,
        none of the 3, none of the four, none of the 4, neither of the two, nothing happen, nothing happened""",
    WordRole.UNSURE: """not know, not sure, no idea, no clue, unsure, unknown, dunno, idk, not remember, not recall,
        not certain, who knows, not tell you, not really know, not really sure, beats me, never checked, not checked,
        never looked, not looked, not say, not a clue, i forget, not totally sure, not completely sure,
        not entirely sure, not exactly sure""",
    WordRole.ALL: """all, both, each, everything, every one, all three, all 3, all four, all 4, all of above, the works,
        across the board, apiece, either, all around, for the two, two of them""",
    WordRole.REST: """rest, others, everything else, other two, other 2, remaining, otherwise, all others, all else,
        nothing else, nothing more""",
    WordRole.SAME: "same, ditto, likewise, same year, same time, same thing, so was, so is",
    WordRole.ONLY: "only, just, instead, solely, nothing else, nothing but",
    WordRole.ADD: """add, adding, added, include, including, put on, throw in, toss in, tack on, forgot, forgot about,
        left out, forgot to mention, forgot to add, i forgot, i forgot about, i forgot to mention, i forgot to add""",
    WordRole.ALSO: "also, too, as well, plus, additionally",
    WordRole.ANOTHER: "another, one more, additional, 1 more",
    WordRole.REMOVE: """remove, removed, removing, drop, dropped, dropping, delete, take off, take out, took out,
        took down, get rid of, got rid of, sold, scratch, cancel, lose, leave out, leave off, exclude, ditch, forget,
        forget about, disregard, ignore, decline, skip, gone, cut, nix, filled in, filled it in, no longer, not anymore,
        ditched, cancelled, canceled, tore out, gave away""",
    WordRole.REPLACE: """replace, swap, swap out, trade, traded, traded in, in place of, trading, replacing, swapped,
        swapping""",
    WordRole.CHANGE: """change, changed, changing, make it, make them, make the, make my, make both, set, switch,
        update, fix, edit, raise, lower, increase, decrease, reduce, bump, bump up, adjust, should be, should say,
        wrong, incorrect, not right, not correct, different, needs to be, upgrade, downgrade, modify, move, push, try,
        supposed to be, go up, go down, higher, bring, raised, lowered, increased, decreased, reduced, bumped, switched,
        pushed, postponed, rescheduled, put it back, put that back, put them back, it back to, go back to, back down to,
        revert, restore, reset, rerun, re run, requote, re quote, recalculate, reprice, run it with, run it again,
        run that again""",
    WordRole.OOPS: """oops, whoops, no wait, wait no, i meant, meant, i mean, make that, correction, typo, my mistake,
        my bad, scratch that, i misspoke, mistyped, sorry no, no sorry, change that, spelled, misspelled, i lied,
        mistake, on second thought, never mind, nevermind, nvm, changed my mind, strike that, dropped a digit,
        missed a digit, dropped a zero, missed a zero, forgot a zero, extra zero, fat fingers, no make that,
        no make it""",
    WordRole.ACTUALLY: "actually, sorry, wait, hold on, hang on, turns out, rather, in fact, come to think of it",
    WordRole.REQUEST: f"""what if, what about, how about, can you, could you, would you please, would you mind,
        will you, can we, could we, can it, could it, can coverage, could coverage, can i, could i, may i,
        how much with, how much if, how much for, how much would it, how much is it with, what would it, what would a,
        {_PRICE_WITHOUT}, how much is it if, how much more, how much less, how much cheaper, what happens if,
        what happens with, what happens to, what would happen if, what does it look like, is it possible,
        what would it run,
        what price with, what price if, what would price, what would that, what it with, what it cost, what would i pay,
        how much would i save, how much would that, how much to, what would premium, what premium with, why not make,
        what does it cost, what cost with, what will it, how would it look, how does it look, suppose, if we, if i,
        what premium if, what would my premium, what would my price, what would my rate, what would cost, do it with""",
    WordRole.ADVICE: """would you, should i, should we, do you think, you think i, you recommend, you suggest,
        you advise, most people, worth it, is it worth, if you were me, in my shoes, your advice, your opinion,
        can you tell me, could you tell me, tell me about, tell me more, can you explain, do i need, good idea,
        better off""",
    WordRole.ASIDE: """last owner, prior owner, former owner, old owner, who needs, who wants, got out of, lived in,
        thanks for today, neighbor, neighbour, next door, friend, coworker, used to, thinking about getting,
        plan to get, thinking of getting, planning to get, planning on getting, might get, may get, someday, some day,
        eventually, in the future, previous owner, previously, old place, last place, last house, last home,
        previous house, previous home, old policy had, old policy was, last policy, previous policy, prior policy,
        old insurer, old company, wish, considering, thinking about adding, thinking of adding, planning to add,
        planning on adding, plan to add, might add, plan to install, planning to install, planning to put, plan to put,
        might put, thinking about putting, thinking of putting, originally from, grew up, i heard, someone said,
        they quoted, quoted me, formerly, currently pay, currently paying, i pay, im paying, we pay, needs replacing,
        needs to be replaced, will replace, plan to replace, planning to replace, going to replace, almost, nearly had,
        down the street, across the street, want to put, want to install, want to build, going to install, going to put,
        installing, planning on a, no plans, occasionally, call you, get back to you, talk to you, too much, too high,
        too low, too small, too big, too full, too many, move out, moving out, moved out, too expensive, my budget,
        not remove, not drop, not add, not change, not delete, not take off, not want to change, not want to remove,
        not want to add, my old house, our old house, my old home, our old home, old apartment, old address,
        previous address, prior address, former home, former house, prior home, previous place, previous residence,
        other house, other property, good friday, super tuesday, new year day, new year eve,
        about to be, about to get, following one, quote by, estimate by""",
    WordRole.PRESENT: """my current, our current, my existing, our existing, policy ends, policy expires,
        policy runs out, policy renews, policy is up, insurance ends, insurance expires, insurance runs out,
        coverage ends""",
    WordRole.QUOTE: """i said, we said, it said, you said, i typed, i wrote, i put, i told you, told you, i entered,
        i gave you, i picked, i chose, i selected, i answered, i clicked, it says, it shows, you have, you put,
        you wrote, you saved, i just said, like i said""",
    WordRole.SELF: "i, im, me, mine, myself, for me",
    WordRole.THEY: "he, she, his, her, hers, him",
    WordRole.ORIGINAL: """original, never replaced, never been replaced, not been replaced, as old as, same age as,
        same as house, same as home, original to the build, original to the house, original to the home,
        never was changed, never been changed, same from beginning, same from the beginning""",
    WordRole.LOWEST: "lowest, smallest, minimum, min, low one, the least, the most small, the most low",
    WordRole.MIDDLE: "middle, mid, medium",
    WordRole.HIGHEST: "highest, biggest, largest, maximum, max, high one, top one, the most",
    WordRole.ROUGH: "before, after, less than, under, older than, newer than, prior to, pre, out of",
    WordRole.HEDGE: """as i recall, love it, i love it, we love it, the only one, sure thing, so, then, because, though,
        although, however, please, pls, plz, thanks, thank you, thx, ty, hi, hello, hey, ok, okay, k, kk, alright,
        all right, well, um, umm, uh, uhh, hm, hmm, hmmm, oh, ah, er, lol, haha, btw, fyi, tbh, anyway, that works,
        works for me, probably, prob, roughly, approximately, approx, ish, give or take, or so, more or less,
        something like, ballpark, exactly, basically, pretty, pretty much, pretty sure, im pretty sure, fairly sure,
        really, very, quite, mostly, mainly, usually, normally, typically, generally, always, still, already, currently,
        now, right now, at the moment, today, presently, again, i think, i believe, i guess, i suppose, i say,
        i would say, id say, i reckon, i checked, i just checked, i realized, i remember, i remembered, that i know of,
        as far as i know, i recall, im thinking, im guessing, im afraid, think, believe, guess, guessing, call it,
        dollars, bucks, usd, unfortunately, luckily, thankfully, fortunately, sadly, honestly, knock on wood, thank god,
        thank goodness, touch wood, good morning, good afternoon, good evening, sir, maam, dear, regards, cheers,
        go ahead, if possible, ideally, preferably, by the way, apart from that, besides that, other than that,
        that all, that it, all good, all set, no problem, no worries, no rush, either way, hold on a second,
        wait a second, give me a second, one second, one sec, a sec, a moment, one moment, a minute, estimated,
        estimating, reckon, assume, assuming, imagine, lets say, coming up on, for sure, respectively, just under,
        little under, bit under, slightly under, totally, obviously, literally, certainly, simply, easily, likely,
        no kidding, mr, mrs, ms, miss, dr, no issues, no problems, no restrictions, finally, per the, according to,
        at all, whatsoever, entirely, completely, fully, closer to, at most, at the most, or whatever, looked it up,
        look it up, just looked, all at once, my wife and i, my fiance and i, my fiancee and i, my girlfriend and i,
        my boyfriend and i, my wife and me, you may, for years, for decades, for ages, all my life, years now,
        just shy of, shy of, as far as i can tell, as far as we know, in every room, in every bedroom, most of the time,
        no more than, not more than, in force, in effect, if i had to guess, best guess, off the top of my head,
        last i checked, last time i checked, to my knowledge, to the best of my knowledge, if memory serves,
        if im not mistaken, to be honest, to be exact, to be clear, for what it worth, fwiw, for now, for the record,
        no biggie, might as well, may as well, fingers crossed, one more thing, another thing, first off, first of all,
        work from home, since i work from home, must be, going on, after all, on or around, on or about, or thereabouts,
        this past, so much, no worries at all, current policy says, works out to, comes out to, comes to, knock wood,
        thank heavens, all told, if so, my husband and i, my partner and i, my spouse and i, me and my wife,
        me and my husband, my family, our family, with my wife, with my husband, with my partner, with our kids,
        with my kids, first place, believe it or not, if you can believe it, if that helps, if that matters, if you can,
        if i recall, if i remember, if i remember right, if i recall correctly, if you could, as i said, that is why,
        that why, oh my, my goodness, oh boy, no big deal, bare bones, to be safe, just in case, peace of mind,
        dec page, declarations page, that will do, have a nice day, have a good day, in advance, not until,
        that im aware of, that we know of, nothing fancy, as can be,
        better safe than sorry, i want to say, i am told, im told, im fairly certain, pretty certain, as i mentioned,
        in that order, in order, same order, if you please""",
    WordRole.FILLER: """a, an, the, this, that, these, those, it, there, here, my, our, your, their, they, them, we, us,
        you, is, are, was, were, be, been, being, am, has, have, had, having, do, does, did, done, doing, will, would,
        could, should, can, shall, might, must, of, in, on, at, to, for, from, with, by, as, about, around, into, up,
        out, off, over, at least, more than, through, since, per, or, than, if, when, which, who, what, where, how,
        while, right, great, good, fine, cool, perfect, nice, awesome, sounds good, works, will work, would work,
        should work, sounds, looks, seems, maybe, perhaps, close to, near, nearly, somewhere, sometime, yet, ever, even,
        back, i need, i want, i like, i would like, id like, id, i take, i go, i said, i told you, checked, i know,
        im looking, im trying, im interested, say, said, says, like, want, wanna, wanted, need, needed, needs, prefer,
        looking, look, interested, hoping, trying, get, got, gotten, getting, go, going, gonna, went, goes, take, took,
        give, give me, gimme, show me, tell me, let me, for me, put, use, keep, stick, pick, choose, let, lets, see,
        make, made, come, comes, came, run, runs, call, reach, reach me, contact me, send, sent, help, help me, quote,
        quotes, estimate, insurance, insure, policy, coverage, cover, get insured, be insured, get covered, be covered,
        insured for, covered for, get it insured, it insured, price, rate, option, one, ones, thing, stuff, kind, sort,
        type, some, any, anything, else, more, much, little, bit, a little, lot, total, overall, whole, entire, full,
        plain, simple, basic, regular, normal, standard, typical, ordinary, usual, average, old, new, own, other, $, :,
        /, -, @, worth of, amount, level, located, location, place, based, situated, replaced, updated, redone, redid,
        installed, upgraded, renovated, remodeled, put in, last, recently, time, ago, year, date, day, number, code,
        info, details, application, morning, best, enough, plenty, happened, occurred, filed, file, caused, due to,
        because of, damage, paid, paid out, payout, cost, issued, ahead, possible, at night, overnight, night, outside,
        inside, yard, backyard, back yard, out back, out front, front, room, every room, throughout, working, small,
        big, large, minor, tiny, personal, client, customer, insured, applicant, way, and, but, check, winter, spring,
        summer, fall, figure, figured, expect, suggested, recommended, measures, measured, dates, sits, averages,
        averaging, log, clock, insuring, down, onwards, reasonable, insurer, company, gave, i gave you, choice, tops,
        state, scheduled, planned, lucky, once, pretty good, a long time, slightly, originally, mailto,
        a few months ago, max out, protection, material, system, style, area, space, living, finished,
        listing, seller, such, all the way, all year, all the time, my own, his own, her own, our own, their own,
        own up, show, list, totaling, every night, each night, a few weeks, a few days, a couple weeks,
        a couple of weeks, a few months, between us, between the two of us, forever, on every floor, on each floor,
        on every level, most nights, issued by, restored, last time, i thought, not much, would be, might be, could be,
        about to, these days, this state, room for, leave it in, leave it on, leave it at, way back, back in, go with,
        going with, first time, not bad, should do it, will do, would do, so far, to date, a lot, received, contact""",
}

PHRASES = {role: phrases(listed) for role, listed in _PHRASES.items()}
PHRASES[WordRole.FILLER] += PHRASES[WordRole.HEDGE]

NEGATIVE = (WordRole.NO, WordRole.NOT, WordRole.NONE)
ARTICLES = frozenset({"a", "an", "the"})
POSSESSIVES = frozenset({"my", "our", "his", "her", "their"})
DEFINITE = POSSESSIVES | {"the", "that", "this", "those", "these"}
COPULAS = frozenset({"is", "are", "was", "were", "be"})
PRODUCT_WORDS = frozenset({"quote", "quotes", "estimate", "rate", "rates", "insurance", "coverage", "policy"})
NICKNAMING = phrases("call me, calls me, call him, call her, go by, goes by, known as")
LIMITING = phrases(
    """me, mine, myself, here, this, only, just, for a year, not anymore, no longer, mostly, mainly, usually,
    normally, typically, generally, basically, pretty, pretty much, more or less"""
)
"""Words that confine a statement to one person, one place or most of the time."""
HAVING = frozenset({"has", "have", "had"})
CONJUNCTIONS = frozenset({"and", "but", "plus", "although", "though", "however", "while", "because", "then", "so"})
COMPARATIVES = frozenset(
    {"more", "less", "fewer", "higher", "lower", "older", "newer", "bigger", "smaller", "longer", "earlier", "later"}
    | {"than", "half", "twice", "double"}
)
QUESTION_WORDS = frozenset({"what", "why", "how", "which", "who", "when", "where", "whether"})
AUXILIARIES = frozenset(
    {"is", "are", "was", "were", "do", "does", "did", "will", "would", "should", "can", "could", "am", "has", "have"}
)
SUBJECTS = frozenset({"i", "you", "it", "that", "this", "there", "we", "they", "he", "she"})
