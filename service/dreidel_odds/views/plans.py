"""The advice, and the plans for a party, as a few paragraphs and grids."""

from collections.abc import Iterator

from dreidel_odds.game.describe import as_called
from dreidel_odds.game.variant import Variant
from dreidel_odds.questions.advice.answer import Advice, Option, OptionKind
from dreidel_odds.questions.party.answer import Party, Plan, Tables
from dreidel_odds.views.blocks import Grid, Headed, View, view
from dreidel_odds.views.numbers import about, estimate_in, percent, points
from dreidel_odds.words import counted


@view.register
def _advice(advice: Advice) -> View:
    yield advice.summary
    options = [
        (f"{number}. {_offer(option)}", f"{_fairness(option)} {option.rules_text}")
        for number, option in enumerate(advice.options, 1)
    ]
    if options:
        yield from ("", Headed(options))


def _called(kind: OptionKind, variant: Variant) -> str:
    return as_called(kind, variant).replace("_", " ").capitalize()


def _offer(option: Option) -> str:
    in_time = percent(estimate_in(option, "finish_chance"))
    return (
        f"{_called(option.kind, option.variant)}: over in time {in_time}, "
        f"and half the games within {about(estimate_in(option, 'median_minutes'))} minutes."
    )


def _fairness(option: Option) -> str:
    if option.variant.is_symmetric:
        return "It is fair: every seat has the same chance."
    gap = estimate_in(option, "seat_gap")
    return (
        f"The best seat beats the worst by {points(gap)}, "
        f"where a fair share is {1 / option.variant.seats:.0%}."
    )


@view.register
def _party(party: Party) -> View:
    yield party.summary
    for number, plan in enumerate(party.plans, 1):
        opening = plan.stages[0].tables[0]
        yield from ("", f"{number}. {_called(plan.kind, opening.variant)}: {_outlook(plan)}")
        yield _stages(plan)
        yield Headed(list(_rules_of_each_table(plan)))


def _rules_of_each_table(plan: Plan) -> Iterator[tuple[str, str]]:
    for number, stage in enumerate(plan.stages, 1):
        for tables in stage.tables:
            yield f"Stage {number}, at a table of {tables.variant.seats}:", tables.rules_text


def _outlook(plan: Plan) -> str:
    ties = f", with a tie somewhere {percent(plan.tie_chance)}" if plan.tie_chance.value else ""
    return (
        f"all over in time {percent(plan.finish_chance)}{ties}. "
        f"Get {counted(plan.total_pieces, 'piece')} and {counted(plan.dreidels, 'dreidel')}."
    )


def _stages(plan: Plan) -> Grid:
    doubling = ["doubling"] if plan.stages[0].tables[0].variant.double_stakes_minutes else []
    rows = [
        (number, f"{stage.minutes:g}", *_cells(tables))
        for number, stage in enumerate(plan.stages, 1)
        for tables in stage.tables
    ]
    heads = ("stage", "minutes", "tables", "pieces", *doubling, "first out", "seat gap")
    return Grid(rows, heads)


def _cells(tables: Tables) -> Iterator[str]:
    rules = tables.variant
    yield from (f"{tables.count} of {rules.seats}", f"{rules.pieces} each")
    if rules.double_stakes_minutes:
        yield f"every {rules.double_stakes_minutes:g} min"
    first_out = estimate_in(tables, "first_out_median_minutes")
    spins = round(first_out.value / rules.clock.minutes_per_spin)
    yield "usually no one" if spins == rules.limit else f"minute {about(first_out)}"
    yield points(tables.seat_gap)
