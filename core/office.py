"""What every turn works with, and no turn changes."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from datetime import date
from functools import cached_property

from core.application import Application
from core.contact import CONTACT
from core.facts.fact import Facts
from core.facts.questionnaire import Questionnaire
from core.facts.sheet import Sheet
from core.house import House
from core.product import Product
from core.rating import Library
from core.wording import worded_for
from prompts import Prompts

_CONTACT_ONLY = Questionnaire((), CONTACT)


@dataclass(frozen=True)
class Office:
    installed: Sequence[Product]
    library: Library
    prompts: Prompts
    house: House

    @cached_property
    def products(self) -> Mapping[str, Product]:
        """Those that are on offer: the ones with a rate book."""
        return {product.id: product for product in self.installed if product.id in self.library.products}

    def sheet(self, application: Application, today: date) -> Sheet:
        if product := self.products.get(application.product or ""):
            sheet = product.sheet(application.facts, self.library, today, self.house.audience)
            sheet.followed = application.followed
            return sheet
        # With no product, an agent can still be asked for. No contact fact looks at the book.
        book = self.library.edition(next(iter(self.products)), today)
        return Sheet(_CONTACT_ONLY, Facts(application.facts, today, book))

    def worded(self, template: str) -> str:
        return worded_for(self.house.audience, template)

    def wording(self, name: str) -> str:
        """A fixed text that the operator can replace, such as the consent question."""
        return self.prompts.fill([name], {"COMPANY": self.house.company}, self.worded)
