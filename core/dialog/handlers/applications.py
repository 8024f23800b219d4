"""Starting an application, and going on with an earlier one."""

from core.dialog import quote_replies
from core.dialog.apply import apply
from core.dialog.decisions import drop_decisions
from core.dialog.handlers import earlier_quotes, follow_up
from core.dialog.handlers.listing import describe, no_such_number, numbered
from core.dialog.subjects import quote_meant
from core.dialog.turn import Turn
from core.graph.outcomes import Direct, Ending, Stay
from core.language.port import Meaning
from core.messages.intents import Intent
from core.messages.subjects import Subject
from core.product import same_answers
from core.state.application import Application
from core.state.conversation import MAX_APPLICATIONS
from core.state.pending import Decision
from core.text.translation import _
from core.text.wording import join_with_and, product_name


def new(turn: Turn, intent: Intent) -> Ending | None:
    if intent.arg and intent.arg not in turn.deps.products:
        return _not_offered(turn, intent.arg)
    if refusal := _no_room(turn):
        return refusal
    application = turn.conversation.begin()
    turn.conversation.decisions.clear()
    if not intent.arg:
        application.take_opening()
    # A second argument is the message that asked for it, still to be read.
    application.add_to_opening(" ".join(intent.args[1:]))
    products = [intent.arg] if intent.arg else list(turn.deps.products)
    if len(products) == 1:
        application.start(products[0])
        turn.reach("started")
        turn.say(
            turn.worded(_("Let's work out [your|a new] {product} quote.").format(product=product_name(products[0])))
        )
    return None


def choose(turn: Turn, intent: Intent) -> Ending | None:
    """Of several products, the first is begun and the others wait."""
    ending = _go_on_with(turn, intent.arg)
    for other in intent.args[1:]:
        sentence = _("One at a time: say “now the {product}” whenever you're ready for that one.")
        turn.note(sentence.format(product=product_name(other)))
    return ending


def _go_on_with(turn: Turn, product: str) -> Ending | None:
    """Go on with the unfinished application for that product, or start one."""
    unfinished = [other for other in turn.conversation.recent if other.product == product and not other.done]
    if turn.application in unfinished:
        return None
    if unfinished and turn.application.product and turn.deps.config.audience == "customers":
        return open_one(turn, Intent.of("open", unfinished[-1].number))
    return new(turn, Intent.of("new", product))


def also(turn: Turn, intent: Intent) -> Ending | None:
    """Another product for the same household, which starts with the people, address and date already given."""
    left = turn.application
    if begun := next((at for at in turn.household if at.product == intent.arg and (at.quotes or not at.done)), None):
        return None if begun is left else open_one(turn, Intent.of("open", begun.number))
    ending = new(turn, intent)
    if left.product and turn.application is not left:
        _reuse_answers(turn, left)
    return ending


def _reuse_answers(turn: Turn, source: Application) -> None:
    """Joins the household of `source`, and takes its people, address and start date where they are unanswered."""
    theirs = turn.on(source)
    if turn.product and theirs.product:
        turn.application.join_household(source)
        edits, doubts = turn.product.household_answers(turn.sheet, theirs.product, theirs.sheet)
        if edits:
            sentence = _("I'm using these from the {product} quote. Tell me if any is different.")
            turn.say(sentence.format(product=product_name(theirs.product.id)))
        apply(turn, Meaning(edits=tuple(edits), doubts=tuple(doubts)))


def redirect(turn: Turn, intent: Intent) -> Ending | None:
    """Close the application without the answers that were wrong, and start the other with those that still apply."""
    if not (turn.product and (needed := next((at for at in turn.product.redirects if at.to == intent.arg), None))):
        return None
    wrong, sheet = turn.application, turn.sheet
    related = [at for at in turn.household[1:] if wrong.client and at.client == wrong.client]
    wrong.remove_answers([fact.name for fact in needed.replaces if fact in sheet.facts])
    wrong.reopen()
    wrong.close()
    ending = new(turn, Intent("new", intent.args))
    if turn.application is not wrong:
        if turn.book:
            turn.application.join_household(wrong)
        apply(turn, Meaning(edits=tuple(same_answers(turn.sheet, sheet))))
        if related:
            _reuse_answers(turn, related[0])
    return ending


def restart(turn: Turn, intent: Intent) -> Ending | None:
    if refusal := _no_room(turn):
        return refusal
    if (application := turn.application).facts:
        turn.say(
            _("Starting over. The earlier answers are kept: “open {number}” brings them back.").format(
                number=application.number
            )
        )
    elif application.product:
        return None
    return new(turn, Intent.of("new", *filter(None, [application.product])))


def open_one(turn: Turn, intent: Intent) -> Ending | None:
    if (subject := Subject.of(intent)).quotes:
        quote = quote_meant(turn, subject)
        return earlier_quotes.open_quote(turn, quote) if quote else None
    if any(product.id == intent.arg for product in turn.deps.installed):
        return _open_by_product(turn, intent)
    if not (application := numbered(turn.conversation, intent)):
        return no_such_number()
    drop_decisions(turn)
    turn.conversation.switch_to(application)
    turn.say(
        _("Now on quote {number}: {description}.").format(
            number=application.number, description=describe(turn, application)
        )
    )
    if application.quote:
        return Direct(quote_replies.options_reply(turn, application.quote))
    if application.unpriced and follow_up.is_on_file(turn):
        turn.said.append(quote_replies.reasons(application.unpriced))
        turn.say(_("It is already on file for an agent."))
        return None
    application.resume()
    if application.unpriced and turn.place.stage == "referral":
        turn.said.append(quote_replies.reasons(application.unpriced))
    return None


def _open_by_product(turn: Turn, intent: Intent) -> Ending | None:
    own = [application for application in turn.household if application.product == intent.arg]
    held = own or [application for application in turn.conversation.applications if application.product == intent.arg]
    if not held:
        return new(turn, intent)
    # An agent's quotes are for different clients, so the latest is no safe guess.
    if len(held) > 1 and turn.deps.config.audience == "agents":
        turn.intents.insert(0, Intent.of("list"))
        return None
    return open_one(turn, Intent.of("open", max(held, key=lambda application: application.touched_at).number))


def _no_room(turn: Turn) -> Stay | None:
    if len(turn.conversation.summaries) >= MAX_APPLICATIONS and turn.application.product and not turn.book:
        return Stay(
            _("One chat holds up to {max_applications} quotes. Make room with “list” and “forget N”.").format(
                max_applications=MAX_APPLICATIONS
            )
        )
    return None


def _not_offered(turn: Turn, wanted: str) -> Stay:
    if any(product.id == wanted for product in turn.deps.installed):
        turn.say(_("Sorry, I have no rates for {product} insurance.").format(product=product_name(wanted)))
        turn.application.add_caution(wanted, f"Asked for {wanted} insurance, which has no rates here.")
        turn.ask_first(
            Decision.whether(
                _("Would you like an agent to help with {product} insurance?").format(product=product_name(wanted)),
                Intent.of("agent"),
            )
        )
    return Stay(
        _("I can only quote {products} insurance.").format(
            products=join_with_and(map(product_name, turn.deps.products))
        )
    )
