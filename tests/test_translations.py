"""Every language has every message, with the same placeholders as its English."""

import pytest
from babel.messages import Message

from core.language.detection import in_language_of
from core.language.registry import SPOKEN
from core.state.store import TOO_FAST
from core.text.catalog import LOCALES, STORED
from core.text.translation import catalog_of
from tests.installed import ROOT
from tests.translations import fault_in, faults, read, template, updated

OTHERS = list(SPOKEN[1:])
VIN = "Un VIN tiene 17 letras y dígitos, y nunca lleva I, O ni Q."


@pytest.mark.parametrize("code", OTHERS)
def test_a_language_has_every_message(code):
    """Run `make translations`, and fill in the empty entries that it lists."""
    file = LOCALES / f"{code}.po"
    current = updated(file, template())
    assert faults(current) == []
    assert _stored(current) <= _stored(read(file))


def _stored(catalog):
    return {message.id for message in catalog if STORED in message.flags}


@pytest.mark.parametrize("code", OTHERS)
@pytest.mark.parametrize("folder", ["wording", "voice"])
def test_a_language_has_every_wording_file(code, folder):
    english, own = ({file.name for file in (ROOT / "prompts" / at / folder).iterdir()} for at in ("", code))
    assert own == english


@pytest.mark.parametrize(
    "translation",
    ["", "¿[Su|El] precio?", "¿[Su|El] {precio}?", "¿Su {price}?", "¿[Su|El] {price}}?", "¿[Su|El] {price:,}?"],
)
def test_a_missing_or_altered_placeholder_is_a_fault(translation):
    assert fault_in(Message("[Your|Their] {price}?", translation))


@pytest.mark.parametrize(
    ("stored", "shown"),
    [
        ("Roof: Metal, Pool: Yes", "Techo: Metal, Piscina: Sí"),
        ("Standard declined.", "Standard rechazó la solicitud."),
        ("We don't offer this insurance in New York.", "No ofrecemos este seguro en Nueva York."),
        (
            "We have no rates for coverage that starts on March 5, 2031.",
            "No tenemos tarifas para una cobertura que empiece el 5 de marzo de 2031.",
        ),
        ("Alder: A VIN has 17 letters and digits, and never an I, an O or a Q.", f"Alder: {VIN}"),
        ("An underwriter must see any claim for wind, fire, theft", None),
        ("We do not write homes near the coast and Pool", None),
    ],
)
def test_stored_text_is_translated_whole_or_left_in_english(stored, shown):
    assert catalog_of("es").translate_filled(stored) == (shown or stored)


def test_a_notice_that_needs_no_conversation_is_in_the_language_of_the_message():
    assert in_language_of("necesito un seguro", TOO_FAST).startswith("Son más mensajes")
    assert in_language_of("I need insurance", TOO_FAST) == in_language_of("1998", TOO_FAST) == TOO_FAST
