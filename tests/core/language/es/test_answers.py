"""Plain answers in Spanish, with no model."""

import pytest

from tests.spanish import at, changes


def hazards(pool, trampoline, wood_stove):
    return {"pool": pool, "trampoline": trampoline, "wood_stove": wood_stove}


def updated(plumbing, electrical, hvac):
    return {"plumbing_updated": plumbing, "electrical_updated": electrical, "hvac_updated": hvac}


def deductibles(collision, comprehensive):
    return {"vehicles.0.collision_deductible": collision, "vehicles.0.comprehensive_deductible": comprehensive}


SAVED_AT_ONCE = [
    ("location", "Nuevo México 87501", {"state": "NM", "zip": "87501"}),
    ("location", "en San Antonio, TX 78205", {"state": "TX", "zip": "78205"}),
    ("location", "el codigo postal es 33101", {"state": "FL", "zip": "33101"}),
    ("location", "está en carolina del norte", {"state": "NC"}),
    ("occupancy", "ya es mía y vivo ahí", {"purchase_status": "own", "occupancy": "primary"}),
    ("occupancy", "refinanciando, es de alquiler", {"purchase_status": "refinancing", "occupancy": "rental"}),
    ("occupancy", "propia, segunda vivienda", {"purchase_status": "own", "occupancy": "secondary"}),
    ("start_date", "mañana", {"effective_date": "2027-07-16"}),
    ("start_date", "el primero del próximo mes", {"effective_date": "2027-08-01"}),
    ("start_date", "el quince de enero", {"effective_date": "2028-01-15"}),
    ("start_date", "en dos semanas", {"effective_date": "2027-07-29"}),
    ("start_date", "25/12/2027", {"effective_date": "2027-12-25"}),
    ("start_date", "2027-09-03", {"effective_date": "2027-09-03"}),
    ("year_built", "es un duplex de mil novecientos ochenta y cinco", {"dwelling_type": "duplex", "year_built": 1985}),
    ("year_built", "fue en 1985", {"year_built": 1985}),
    ("size", "1800, un piso", {"square_feet": 1800, "stories": 1}),
    ("size", "2000 y 2", {"square_feet": 2000, "stories": 2}),
    ("size", "dos pisos y medio, como 3 mil pies", {"square_feet": 3000, "stories": 2.5}),
    ("construction", "son de ladrillo", {"construction": "masonry"}),
    ("roof", "lamina, veintidos anos", {"roof_material": "metal", "roof_age": 22}),
    ("roof", "es de metal y tiene un año", {"roof_material": "metal", "roof_age": 1}),
    ("updates", "nunca", updated(None, None, None)),
    ("updates", "desconocido", updated(None, None, None)),
    ("updates", "todo en 2015", updated(2015, 2015, 2015)),
    ("updates", "2015, 2016 y 2020", updated(2015, 2016, 2020)),
    ("updates", "plomería y electricidad en 2015, el aire nunca", updated(2015, 2015, None)),
    ("updates", "la plomería en 2019, lo demás nunca", updated(2019, None, None)),
    ("claims", "no", {"claims": []}),
    ("claims", "ningún reclamo", {"claims": []}),
    (
        "claims",
        "granizo el año pasado, $4,000 y robo en 2023 por 900 dólares",
        {"claims.0.type": "wind", "claims.0.year": 2026, "claims.0.amount": 4000}
        | {"claims.1.type": "theft", "claims.1.year": 2023, "claims.1.amount": 900},
    ),
    ("hazards", "no", hazards(False, False, False)),
    ("hazards", "solo alberca", hazards(True, False, False)),
    ("hazards", "sí, piscina y trampolín", hazards(True, True, False)),
    ("hazards", "no tiene piscina, trampolín ni estufa de leña", hazards(False, False, False)),
    ("hazards", "piscina no, trampolín sí", hazards(False, True, False)),
    ("hazards", "no hay piscina pero sí trampolín", hazards(False, True, False)),
    ("hazards", "no tengo piscina", {"pool": False}),
    ("dwelling_coverage", "450 mil", {"dwelling_coverage": 450_000}),
    ("dwelling_coverage", "unos cuatrocientos cincuenta mil dólares", {"dwelling_coverage": 450_000}),
    ("dwelling_coverage", "1.2 millones", {"dwelling_coverage": 1_200_000}),
    ("dwelling_coverage", "un millón y medio", {"dwelling_coverage": 1_500_000}),
    ("dwelling_coverage", "1.000.000", {"dwelling_coverage": 1_000_000}),
    ("dwelling_coverage", "$380k", {"dwelling_coverage": 380_000}),
    ("dwelling_coverage", "un millón 200 mil", {"dwelling_coverage": 1_200_000}),
    ("hazards", "todo menos trampolín", hazards(True, False, True)),
    (
        "protection",
        "alarma sin monitoreo",
        {"smoke_alarms": False, "burglar_alarm": True, "monitored_alarm": False, "sprinklers": False},
    ),
    ("endorsements", "todas menos identidad", {"endorsements": ["water_backup", "equipment_breakdown"]}),
    (
        "auto quote",
        "agrega a mi esposa Ana Ejemplo, 25/12/1990",
        {"drivers.1.full_name": "Ana Ejemplo", "drivers.1.date_of_birth": "1990-12-25"},
    ),
    ("deductible", "el de mil", {"deductible": 1000}),
    ("deductible", "perdón, la casa es de ladrillo", {"construction": "masonry"}),
    ("liability", "300 mil", {"liability_limit": 300_000}),
    ("endorsements", "ninguna, gracias", {"endorsements": []}),
    ("endorsements", "robo de identidad y agua", {"endorsements": ["water_backup", "identity_theft"]}),
    ("review", "no, se construyó en 1989", {"year_built": 1989}),
    ("quote", "agrega robo de identidad", {"endorsements": ["water_backup", "identity_theft"]}),
    ("quote", "quita el reflujo de agua", {"endorsements": []}),
    (
        "contact",
        "me llamo maría de la cruz, maria@example.com",
        {"name": "María de la Cruz", "email": "maria@example.com"},
    ),
    (
        "contact",
        "Luz Piedra luz@example.com 202-555-0100",
        {"name": "Luz Piedra", "email": "luz@example.com", "phone": "+12025550100"},
    ),
    (
        "auto driver",
        "Soy José Ejemplo Ruiz y nací el 5 de marzo de 1988",
        {"drivers.0.full_name": "José Ejemplo Ruiz", "drivers.0.date_of_birth": "1988-03-05"},
    ),
    ("auto driver", "Abril Montana", {"drivers.0.full_name": "Abril Montana"}),
    (
        "auto license",
        "texas, sí",
        {"drivers.0.license_state": "TX", "drivers.0.license_status": "valid", "state": "TX"},
    ),
    ("auto years_licensed", "desde hace 12 años", {"drivers.0.years_licensed": 12}),
    (
        "auto vehicle",
        "una Ford F-150 modelo 2016",
        {"vehicles.0.year": 2016, "vehicles.0.make": "Ford", "vehicles.0.model": "F-150"},
    ),
    ("auto ownership", "está pagado, 8000", {"vehicles.0.ownership": "own", "vehicles.0.annual_mileage": 8000}),
    ("auto parking", "en la calle", {"vehicles.0.parking": "street"}),
    ("auto prior_insurance", "sí y no", {"currently_insured": True, "coverage_lapse": False}),
    ("auto prior_insurance", "no tengo seguro", {"currently_insured": False}),
    ("auto incidents", "no, ni accidentes ni multas", {"incidents": []}),
    (
        "auto incidents",
        "un accidente en enero de 2025, no fue mi culpa",
        {"incidents.0.type": "not_at_fault_accident", "incidents.0.month": "2025-01", "incidents.0.driver": 0},
    ),
    ("auto liability", "100/300/100", {"liability": "standard"}),
    ("auto liability", "el mínimo", {"liability": "state_minimum"}),
    ("auto deductibles", "1000 de colisión y 250 de amplia", deductibles(1000, 250)),
    ("auto deductibles", "quinientos y mil", deductibles(500, 1000)),
    ("auto extras", "los dos", {"extras": ["rental", "roadside"]}),
    ("auto license", "sí tengo seguro, sin interrupciones", {"currently_insured": True, "coverage_lapse": False}),
    ("auto prior_insurance", "no, no tengo seguro", {"currently_insured": False}),
    ("auto prior_insurance", "sí, tengo seguro", {"currently_insured": True}),
    ("auto prior_insurance", "tengo seguro, sí", {"currently_insured": True}),
    ("auto incidents", "no, récord limpio", {"incidents": []}),
    ("auto years_licensed", "llevo 10 años con licencia", {"drivers.0.years_licensed": 10}),
    ("hazards", "sí, no, no", hazards(True, False, False)),
    ("auto deductibles", "quiero 500 en ambos", deductibles(500, 500)),
    ("hazards", "no, nada de eso", hazards(False, False, False)),
    ("year_built", "la casa es de 1998", {"year_built": 1998}),
    ("start_date", "desde el 15 de agosto", {"effective_date": "2027-08-15"}),
    ("start_date", "quiero que empiece para el lunes", {"effective_date": "2027-07-19"}),
    ("location", "estoy en Texas, 78205", {"state": "TX", "zip": "78205"}),
    ("location", "necesito asegurar mi casa en Oregon 97205", {"state": "OR", "zip": "97205"}),
    ("dwelling_coverage", "300 mil está bien", {"dwelling_coverage": 300_000}),
    ("dwelling_coverage", "un cuarto de millón", {"dwelling_coverage": 250_000}),
    ("quote", "baja el deducible a 1000", {"deductible": 1000}),
    ("auto driver", "soy Ana Ejemplo", {"drivers.0.full_name": "Ana Ejemplo"}),
    ("location", "en houston tx 77002", {"state": "TX", "zip": "77002"}),
    ("start_date", "pa mañana", {"effective_date": "2027-07-16"}),
    ("start_date", "a partir del 20 de agosto del 27", {"effective_date": "2027-08-20"}),
    ("year_built", "casa sola del 85", {"dwelling_type": "single_family", "year_built": 1985}),
    ("claims", "cero", {"claims": []}),
    ("claims", "granizo en 2024", {"claims.0.type": "wind", "claims.0.year": 2024}),
    ("deductible", "el mas bajo", {"deductible": 1000}),
    ("auto incidents", "no, ningun accidente", {"incidents": []}),
    ("auto incidents", "tengo una multa", {"incidents.0.type": "violation", "incidents.0.driver": 0}),
    (
        "auto vehicle",
        "ram 1500 del 20",
        {"vehicles.0.year": 2020, "vehicles.0.make": "Ram", "vehicles.0.model": "1500"},
    ),
]


@pytest.mark.parametrize(("point", "text", "saved"), SAVED_AT_ONCE)
async def test_a_plain_answer_is_saved(point, text, saved):
    assert await changes(await at(point), text) == saved


CONFIRMED = [
    ("deductible", "2.500", "sí", {"deductible": 2500}),
    ("dwelling_coverage", "450.000", "si", {"dwelling_coverage": 450_000}),
    ("start_date", "9/10/2027", "9 de octubre", {"effective_date": "2027-10-09"}),
    ("start_date", "9/10/2027", "septiembre", {"effective_date": "2027-09-10"}),
    ("start_date", "3/9/2027", "sí", {"effective_date": "2027-09-03"}),
    ("auto driver", "3/4/1990", "el segundo", {"drivers.0.date_of_birth": "1990-03-04"}),
    ("auto driver", "ana ejemplo", "sí", {"drivers.0.full_name": "Ana Ejemplo"}),
    ("construction", "mi cuñado dice que es de ladrillo", "sí", {"construction": "masonry"}),
    ("deductible", "2.500", "no, 5000", {"deductible": 5000}),
    ("auto deductibles", "500", "sí", deductibles(500, 500)),
    ("auto driver", "3/4/1990", "2", {"drivers.0.date_of_birth": "1990-03-04"}),
    ("auto ownership", "tiene 20 mil millas", "sí", {"vehicles.0.annual_mileage": 20_000}),
    ("size", "es de 1990", "sí", {"square_feet": 1990}),
    ("construction", "fue de madera", "sí", {"construction": "wood_frame"}),
    ("auto parking", "cerca de la calle", "no", {}),
    ("location", "cerca de Texas", "sí", {"state": "TX"}),
    ("auto driver", "soy Uber Driver", "no", {}),
    ("auto driver", "soy Yaretzi Ficticia", "sí", {"drivers.0.full_name": "Yaretzi Ficticia"}),
    ("construction", "de lámina", "sí", {"roof_material": "metal"}),
    ("roof", "quiero un techo de metal", "sí", {"roof_material": "metal"}),
    ("liability", "la de 300", "sí", {"liability_limit": 300_000}),
    ("claims", "tengo agua", "sí", {"claims.0.type": "water"}),
    ("claims", "el reclamo no", "sí", {"claims": []}),
    ("claims", "granizo en 2024, no hay reclamos", "sí", {"claims.0.type": "wind", "claims.0.year": 2024}),
    ("hazards", "ya no hay trampolin", "sí", {"trampoline": False}),
    ("auto incidents", "la multa no", "no", {}),
    ("auto incidents", "no tengo multas", "simon", {"incidents": []}),
]


@pytest.mark.parametrize(("point", "text", "reply", "saved"), CONFIRMED)
async def test_what_is_not_certain_waits_for_the_customer(point, text, reply, saved):
    customer = await at(point)
    assert await changes(customer, text) == {}
    assert await changes(customer, reply) == saved


NOT_AN_ANSWER = [
    ("construction", "no es de ladrillo"),
    ("construction", "madera o ladrillo"),
    ("construction", "¿qué es mampostería?"),
    ("roof", "la casa anterior tenía techo de metal"),
    ("hazards", "quiero poner una piscina"),
    ("hazards", "si tuviera piscina"),
    ("hazards", "no tengo piscina y trampolín"),
    ("hazards", "sí"),
    ("hazards", "no, piscina"),
    ("hazards", "piscina si trampolin no"),
    ("hazards", "piscina no trampolin no"),
    ("hazards", "piscina y trampolin no"),
    ("hazards", "no solo piscina"),
    ("protection", "ninguno menos humo"),
    ("year_built", "tiene 30 años"),
    ("auto vehicle", "2020 Kia Rio y un Honda Civic 2018"),
    ("claims", "dos reclamos"),
    ("claims", "no sé"),
    ("dwelling_coverage", "la compré en 300 mil"),
    ("dwelling_coverage", "entre 300 y 400 mil"),
    ("dwelling_coverage", "450 mil pesos"),
    ("deductible", "1000 no"),
    ("deductible", "1000 o 2500"),
    ("quote", "metal"),
    ("auto driver", "no me acuerdo"),
    ("auto driver", "un momento por favor"),
    ("auto years_licensed", "6 meses"),
    ("auto years_licensed", "desde los 16 años"),
    ("auto ownership", "1000 millas al mes"),
    ("auto ownership", "tiene 80 mil millas"),
    ("auto prior_insurance", "no"),
    ("auto prior_insurance", "sí, claro"),
    ("auto vehicle", "tuve un Honda Civic 2015"),
    ("auto parking", "quiero un garaje"),
    ("construction", "el piso es de madera"),
    ("auto prior_insurance", "no, no tengo"),
    ("auto prior_insurance", "no estoy seguro"),
    ("auto prior_insurance", "seguro que no"),
]


@pytest.mark.parametrize(("point", "text"), NOT_AN_ANSWER)
async def test_what_is_not_read_whole_is_not_saved(point, text):
    assert await changes(await at(point), text) == {}


MADE_OF_KNOWN_WORDS = {
    "location": "vivo en Texas pero la casa no",
    "occupancy": "estoy de vacaciones | estoy comprando un seguro | es del propietario | estoy en alquiler",
    "start_date": "por la mañana | mi seguro es del 15 de agosto | de hoy a mañana",
    "year_built": "soy de 1980 | la tengo de 2005 | la piscina se construyó en 2005",
    "size": "estoy en el piso 2 | 2 pisos de 900 | 2 pisos de 1000 pies cada uno | para 2 | un piso, no, dos",
    "construction": "paredes de metal | ladrillo por fuera",
    "updates": "la plomería de 2015 a 2018 | la plomería no, la luz sí | no tengo aire",
    "claims": "tengo cobertura de incendio | hay una fuga | no tengo reclamos por agua",
    "hazards": "la piscina es del condominio | no todos | fue con piscina | piscina, no | los dos",
    "dwelling_coverage": "tengo 300 mil | me queda 200 mil | subir 100 mil | vale 500 mil",
    "deductible": "1000 al año | actualmente 1000 | 1000 está mal",
    "endorsements": "eso es todo | ya tengo identidad | agua, no | no, agua | sin agua",
    "quote": "sube 1000 el deducible | agrega un piso | tengo un deducible de 1000",
    "auto driver": "Full Cover | Ana Ejemplo y Luis Ejemplo | soy Uber Driver, 25/12/1990",
    "auto license": "Texas, no | con permiso | estoy en Texas",
    "auto years_licensed": "2 conductores | 10 años con seguro",
    "auto vehicle": "quiero un Honda Civic 2018 | fue un Honda Civic 2018",
    "auto ownership": "el garaje es mío | préstamo de 15000 | el seguro está pagado | me costó 20000",
    "auto parking": "fuera del garaje | tengo garaje | manejo en la calle | tengo otro garaje",
    "auto prior_insurance": "sí, seguro | sí, nunca sin seguro | el seguro se me ha vencido | continúa",
    "auto incidents": "ninguna multa, un choque | multas no, accidentes sí | no está limpio",
    "auto liability": "tengo el mínimo | mejor que el mínimo | ahora es el mínimo",
    "auto deductibles": "de 500 a 1000",
    "auto quote": "también tengo un Honda Civic 2018",
}


@pytest.mark.parametrize("point", MADE_OF_KNOWN_WORDS)
async def test_a_word_that_does_not_fit_its_value_keeps_it_from_being_saved(point):
    for text in MADE_OF_KNOWN_WORDS[point].split(" | "):
        assert await changes(await at(point), text) == {}, text


@pytest.mark.parametrize("text", ["Soy Uber Driver, ana@example.com", "aquí va, ana@example.com"])
async def test_a_doubtful_name_reaches_no_lead(text):
    customer = await at("contact")
    await customer.says(text, "no")
    assert not customer.leads
    await customer.says("Ana Ejemplo, ana@example.com")
    assert [lead.contact["name"] for lead in customer.leads] == ["Ana Ejemplo"]


@pytest.mark.parametrize(
    ("point", "text", "asked"),
    [
        ("quote", "el techo en realidad es más viejo", ["roof_material", "roof_age"]),
        ("quote", "no es de 1998", ["year_built"]),
        ("quote", "se me olvidó otro reclamo", ["claims"]),
        ("consent", "sí, pero el techo es más viejo", ["roof_material", "roof_age"]),
        ("auto quote", "el carro no es 2019", ["year"]),
        ("auto quote", "ya no tengo seguro", ["currently_insured"]),
        ("auto quote", "me mudo a Nevada", ["state"]),
    ],
)
async def test_a_saved_answer_that_unread_words_speak_of_is_asked_again(point, text, asked):
    customer = await at(point)
    assert await changes(customer, text) == {}
    assert customer.asking == asked


async def test_what_a_claim_damaged_is_not_asked_again():
    customer = await at("claims")
    await customer.says("cayó un árbol en el techo")
    assert customer.asking == ["claims"]


@pytest.mark.parametrize(
    ("point", "text", "lacking", "saved"),
    [
        ("deductible", "pagos médicos de 5000", "cobertura de pagos médicos", {}),
        ("auto quote", "agrega conductor sin seguro", "cobertura de conductor sin seguro", {}),
        ("auto quote", "quiero PIP y deducibles de 1000", "protección contra lesiones", deductibles(1000, 1000)),
    ],
)
async def test_a_coverage_that_is_not_offered_is_named(point, text, lacking, saved):
    customer = await at(point)
    assert await changes(customer, text) == saved
    assert f"Estas tarifas no ofrecen {lacking}" in customer.text


ABOUT_SOMETHING_ELSE = [
    ("auto license", "sí tengo carro"),
    ("auto license", "mi esposa es de Texas"),
    ("auto years_licensed", "mi hijo tiene 16"),
    ("auto ownership", "500 para los dos"),
    ("auto license", "15 millas de ida"),
    ("auto prior_insurance", "tuve seguro"),
    ("auto deductibles", "500 al mes"),
    ("size", "3 baños"),
    ("roof", "la casa tiene 20 años"),
    ("roof", "cambio el techo en 2 años"),
    ("claims", "no tengo seguro"),
    ("hazards", "cerca de una piscina"),
    ("hazards", "no tengo perro"),
    ("hazards", "todo está bien"),
    ("hazards", "teniamos trampolin"),
    ("hazards", "el vecino tiene piscina"),
]


@pytest.mark.parametrize(("point", "text"), ABOUT_SOMETHING_ELSE)
async def test_words_about_another_person_time_or_thing_are_not_even_proposed(point, text):
    customer = await at(point)
    assert await changes(customer, text) == {}
    assert not customer.proposed


@pytest.mark.parametrize(
    ("point", "text", "shown"),
    [
        ("quote", "comparar", "Diferencia anual"),
        ("quote", "explicar superior", "Cómo se calcula Superior"),
        ("quote", "compara deducibles", "Precios según deducible"),
        ("quote", "mándeme el pdf por favor", "Aquí tiene una copia"),
        ("quote", "la más barata", "¿Elijo la opción “Esencial”?"),
        ("quote", "quiero la de en medio", "¿Elijo la opción “Mejorada”?"),
        ("quote", "compara el esencial con el mejorado", "Comparación de Esencial y Mejorada"),
        ("auto license", "de Nueva Jersey", "Voy a cotizar para Nueva Jersey"),
        ("auto vehicle", "Toyota Camry 2019", "el Toyota Camry 2019"),
        ("quote", "Superior", "¿Da su consentimiento"),
        ("quote", "ahora el carro", "cotización de auto"),
        ("quote", "show", "Cotización preliminar"),
        ("changed_quote", "deshacer", "Volvimos a la cotización"),
        ("roof", "atrás", "¿Las paredes"),
        ("roof", "revisar", "Las respuestas hasta ahora"),
        ("roof", "Quiero hablar con una persona", "¿Da su consentimiento"),
        ("roof", "agente", "¿Da su consentimiento"),
        ("roof", "borrar mis datos", "¿Borro todo"),
        ("roof", "cancelar", "¿Cancelo esta cotización?"),
        ("occupancy", "soy inquilino", "seguro de inquilinos"),
        ("quote", "cambiar el deducible", "¿Qué deducible prefiere"),
        ("claims", "granizo en 2024", "el reclamo por viento o granizo de 2024"),
        ("claims", "sí", "¿En qué año fue el reclamo"),
        ("auto quote", "mi hijo tambien maneja", "¿Cómo se llama el conductor 2"),
        ("auto quote", "agregar un conductor", "¿Cómo se llama el conductor 2"),
    ],
)
async def test_a_request_is_acted_on(point, text, shown):
    assert shown in await (await at(point)).says(text)


@pytest.mark.parametrize("text", ["sí", "Sí, acepto", "claro que sí, gracias", "de acuerdo"])
async def test_a_plain_yes_is_consent(text):
    assert "nombre completo" in await (await at("consent")).says(text)


@pytest.mark.parametrize(
    "text",
    ["no", "no acepto", "si no me llaman", "sí, pero no me llamen", "sí, si es gratis", "¿sí?", "tal vez", "gracias"],
)
async def test_nothing_else_is_consent(text):
    customer = await at("consent")
    await customer.says(text, "Dana Whitfield, dana@example.com")
    assert not customer.leads


@pytest.mark.parametrize(
    "text",
    [
        "mejor no",
        "no autorizo que compartan mis datos",
        "retiro mi consentimiento",
        "ya no quiero que me llamen",
        "espere, déjeme preguntarle a mi esposa",
    ],
)
async def test_consent_can_be_taken_back(text):
    customer = await at("contact")
    await customer.says(text, "Dana Whitfield, dana@example.com")
    assert not customer.leads
