"""A command's form as one visitor gets it: what is settled already, and who can be chosen."""

from sawbones.engine.command import Command
from sawbones.engine.fields import Slot, key_name, slots
from sawbones.engine.roster import Edit
from sawbones.engine.ruleset import DEAD, STANDING
from sawbones.engine.state import Character
from sawbones.web import filled, forms, menus
from sawbones.web.chances import HAVE_ODDS
from sawbones.web.visit import Visit
from sawbones.words import slug


def form(visit: Visit) -> str:
    command, given, own = visit.declared, dict(visit.sent.values), visit.own
    fixed = {command.player_is: own.name} if own and command.player_is else {}
    about, subject = menus.subject(command), None
    if about and not about.many:
        named = fixed.get(about.name, visit.value(about.name))
        if subject := next((who for who in visit.known if who.name == named), None):
            fixed[about.name] = subject.name
    for slot in slots(command).values():
        if slot.required and slot.field.positional and visit.value(slot.name):
            fixed.setdefault(slot.name, visit.value(slot.name))
    editing, present = issubclass(command, Edit), {}
    if subject and editing:
        given |= {"notes": [subject.notes], "weapon": forms.texts(subject.weapons)}
        present = _present_values(visit, subject)
    controls = []
    for slot in slots(command).values():
        names = _names(visit, command, slot, subject)
        if slot.name in fixed or (names == [] and not slot.required and slot.name not in given):
            continue
        usual = (names or slot.choices)[:1] if slot.required else forms.texts(slot.default)
        if command.passes_time and slot is about and names:
            usual = names
        control = forms.control(slot, visit.table.views.state.rules, given.get(slot.name, usual), names)
        control.placeholder = present.get(slot.name, control.placeholder)
        controls.append(control)
    named_here = {*fixed.values(), *(option for control in controls for option in control.options)}
    return visit.render(
        (f"panels/{slug(command.words)}-form", "panels/form"),
        command=command,
        about=fixed.get(about.name) if about else None,
        fixed=fixed,
        who=subject if visit.gm else own,
        table=visit.table.views.state.table,
        # Gaps in the NPCs' ids would betray the hidden ones.
        pinned=[who for who in visit.known if who.name in named_here and (visit.gm or not who.npc)],
        basis=filled.basis(subject) if subject and editing else None,
        controls=controls,
        editing=editing,
        odds=command.words in (HAVE_ODDS if visit.gm else ("hit",)),
    )


def _names(visit: Visit, command: type[Command], slot: Slot, subject: Character | None) -> list[str] | None:
    """What a field can name, the likeliest first. None if it names nothing."""
    if slot.field.kind == "weapon-name" and subject:
        weapons = [weapon.name for weapon in subject.weapons]
        return weapons if len(weapons) > 1 else []
    if slot.field.kind != "character":
        return None
    state = visit.game.ruleset.state
    others = [who for who in visit.known if not (who.bestiary or who is subject or who.id == visit.role)]
    if command.passes_time or slot.name == command.player_is or not (visit.gm or subject):
        others = [who for who in others if not who.npc]
    if subject or command.passes_time:
        others = [who for who in others if state(who) != DEAD]
    if subject and slot.required:
        others.sort(key=lambda who: (who.npc == subject.npc, state(who) != STANDING))
    elif slot.required:
        others.sort(key=lambda who: visit.game.ruleset.dies_at(who) is None)
    return [who.name for who in others]


def _present_values(visit: Visit, who: Character) -> dict[str, str]:
    """What an edit would replace. A blank field leaves it, so a change made meanwhile is not written over."""
    values: dict[str, str] = {}
    ruleset, state = visit.game.ruleset, visit.table.views.state
    for name, value in ruleset.record(who, state).items():
        counted = isinstance(value, list) and any(isinstance(item, dict) for item in value)
        values[name] = str(len(value)) if counted else ",".join(forms.texts(value))
    for meter in ruleset.sheet(who, state).meters:
        name = key_name(meter.label)
        values |= {name: str(meter.current), f"max_{name}": str(meter.unhurt_max)}
    return values
