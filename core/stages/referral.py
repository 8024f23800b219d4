"""An application that gets reasons in place of a price."""

from core.graph.outcomes import Finish, Outcome, Stay
from core.handlers.quoting import reasons
from core.question import Question
from core.replies import Reply
from core.stages.chat import ChatStage
from core.stages.contact import consent_question
from core.turn import Turn


class Referral(ChatStage):
    name = "referral"

    def enter(self, turn: Turn) -> Outcome:
        unpriced = turn.application.unpriced
        assert unpriced
        if unpriced.declined:
            return Finish(Reply(parts=(reasons(unpriced),)))
        turn.said.append(reasons(unpriced))
        return Stay()

    def own_question(self, turn: Turn) -> Question:
        return consent_question(turn)
