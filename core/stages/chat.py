"""What the stages that wait for the customer have in common."""

from abc import abstractmethod
from collections.abc import Sequence

from core.graph.outcomes import Go, Outcome
from core.graph.stage import Speaking, Tool
from core.handlers.dispatch import carry_out
from core.modeling import briefing, tools
from core.modeling.prose import weigh
from core.ports import Completion
from core.question import Question, deciding
from core.turn import Turn


class ChatStage(Speaking[Turn]):
    @abstractmethod
    def own_question(self, turn: Turn) -> Question: ...

    def own_tools(self, turn: Turn) -> Sequence[Tool[Turn]]:
        return ()

    def prompt_name(self, turn: Turn) -> str:
        return self.name

    def question(self, turn: Turn) -> Question:
        own, decisions = self.own_question(turn), turn.conversation.decisions
        return deciding(decisions[0], own.slots) if decisions else own

    def space(self, turn: Turn) -> str:
        return "present"

    def prompt(self, turn: Turn) -> str:
        return briefing.prompt(turn, self.prompt_name(turn), self.question(turn))

    def tools(self, turn: Turn) -> Sequence[Tool[Turn]]:
        return [*tools.saving(turn, self.name), *self.own_tools(turn), tools.NAVIGATE, tools.TERMINATE]

    def answered(self, turn: Turn, completion: Completion) -> Outcome:
        if exact := weigh(turn, completion):
            turn.requests.append(exact)
        outcome = carry_out(turn)
        if not (completion.calls or isinstance(outcome, Go)):
            turn.hearing.current = True
        return outcome

    def awaits_model(self, turn: Turn) -> bool:
        hearing = turn.hearing
        if hearing.errand:
            return True
        if hearing.prose is not None:
            return False
        return hearing.asks or (turn.office.house.voice == "model" and not self.question(turn).exact)
