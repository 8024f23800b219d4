"""The building."""

from core.facts.choices import Choice
from core.facts.fact import Answer
from core.facts.numbers import Year
from core.facts.vocabulary_hints import phrases

_SIDING = phrases(
    "siding, vinyl, clapboard, hardie, hardiplank, aluminum siding, brick veneer, stone veneer, masonry veneer"
)

YEAR_BUILT = Year(
    "year_built",
    "Year built",
    "What year was it built?",
    help="Older homes cost more to repair. The year is on the deed, the listing or the county's tax record.",
    example="1985",
    words=phrases(
        "built, build, year built, constructed, dates from, dates to, went up, circa, construction year, blt, "
        "yb, yr built, construction finished, completed, erected"
    ),
    decoys=phrases("moved in, remodeled, renovated, addition"),
    chatter=phrases("originally, building, complex"),
    years_ahead=1,
)
CONSTRUCTION: Choice[str] = Choice(
    "construction",
    "Construction",
    "Are the walls wood frame, masonry or a mix?",
    help="Masonry (brick, stone or block) stands up to fire and wind better than a wood frame does.",
    words=phrases("construction, construction type, walls, exterior"),
    decoys=phrases(
        "garage is, brick fireplace, stone fireplace, brick chimney, wood floor, wood deck, wood fence, wood trim, "
        "concrete slab, concrete foundation, block foundation, steel frame, metal frame, on the block"
    ),
    blend="mixed",
    hints=(Answer("wood_frame", "Siding", (*_SIDING, "shiplap", "veneer")),),
    chatter=(*_SIDING, *phrases("solid, part, partly, half, hardie board, stucco, building, high rise, mid rise")),
    vague=phrases("concrete, stick"),
    answers=(
        Answer(
            "wood_frame",
            "Wood frame",
            phrases(
                "wood, wooden, frame, framed, framing, wood framed, wood framing, stick built, stick frame, stick, "
                "timber, lumber, wood siding, post and beam"
            ),
        ),
        Answer(
            "masonry",
            "Masonry",
            phrases("brick, stone, block, concrete, concrete block, cement block, cinder block, cinderblock, cmu, cbs"),
            terms=phrases("brick, solid masonry, joisted masonry"),
        ),
        Answer(
            "mixed",
            "Mixed",
            phrases("mix, mixture, combination, combo, half and half, bit of both, little of both, some of each"),
        ),
    ),
)
