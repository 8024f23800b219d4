"""The scripted model: it knows what each line means, and says so with the tools on offer. No model is measured."""

import operator
import re
from dataclasses import replace
from functools import reduce

from bot.evaluation.labels import split_path
from tests.benchmarks.workload import LINES, Line
from tests.standins.model import calls, says

WORDS = "Thanks for telling me."


def for_the_workload(request):
    return answer(request, LINES.get(request.last_user) or Line(request.last_user))


def answer(request, line, *, words_with_calls=True):
    """The prompt asks for words in the same response as the calls. Some models give only one or the other."""
    after_tools = request.messages[-1]["role"] == "tool"
    made = [] if after_tools else list(tool_calls(request.tools, replace(line, say=request.last_user)))
    if not made:
        return words_for(request, line)
    if words_with_calls and "?" in line.say:
        made.append(words_for(request, line))
    return reduce(operator.add, made)


def words_for(request, line):
    """To a question it quotes the start of its background, as the prompt asks. It knows no heading."""
    if "?" not in line.say:
        return says(WORDS)
    background = re.search(r"^Background: (?!none)(.*?\.)\s", request.system, re.MULTILINE)
    return says(background[1] if background and request.tools else "not known")


def tool_calls(tools, line):
    if "choose_product" in tools:
        if line.product:
            yield calls("choose_product", product=line.product)
        return
    if line.facts or line.removed:
        evidence = dict.fromkeys((split_path(path)[0] for path in line.facts), line.say)
        yield calls("save_answers", _nested(line.facts, line.removed) | {"evidence": evidence})
    if line.selected and "select_option" in tools:
        yield calls("select_option", option=line.selected)
    if line.view and line.view[0] in tools:
        yield calls(*line.view)


def _nested(facts, removed):
    """Labels give a record's position after the removals, and the tool takes its position before them."""
    gone = sorted(
        (name, position) for name, position, field in map(split_path, removed) if position is not None and not field
    )
    arguments, records = {}, {record: {"position": record[1], "remove": True} for record in gone}
    for path, value in facts.items():
        name, position, field = split_path(path)
        if field is None:
            arguments[name] = value
            continue
        for other, earlier in gone:
            position += other == name and earlier <= position
        records.setdefault((name, position), {"position": position})[field] = value
    for (name, _), record in records.items():
        arguments.setdefault(name, []).append(record)
    return arguments
