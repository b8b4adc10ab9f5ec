"""The town's private panel, where a hero's own player spends their purse (CO-18)."""

from bot.kit.cards import Card, Menu, Option, Press
from bot.kit.text import listed, plain
from cogs.treasure_hunt import words as delve_words
from cogs.treasure_hunt.company import words
from cogs.treasure_hunt.company.shelved import KeptCompany
from rules.core import Refusal
from rules.treasure_hunt.company import outfit, roster, town
from rules.treasure_hunt.company.roster import Member
from rules.treasure_hunt.company.town import LESSONS, Ware
from rules.treasure_hunt.tables.terms import Power, Skill

_USES = {
    Ware.MAGIC: "For spells, and for identifying finds",
    Ware.DUNGEONEERING: "For traps and obstacles",
    Ware.SCAVENGE: "For searching",
    Ware.FIGHT: "Hit more, and so be struck less",
    Ware.HP: "For good; twice at most",
    Ware.HEAL_POTION: "+2 HP, once",
    Ware.FLOATING_SHIELD: "Cuts a strike of 2 or more by 1, and needs no hand",
    Ware.WAND_OF_FIRE: "Fire without end, by Magic; needs a hand",
}
_POWERS = {Power.KEEN: "2 damage", Power.SWIFT: "Re-rolls a miss"}
_PRICE_LIST = (
    "-# Magic, Dungeoneering or Scavenge 2 · Heal Potion 3 · Floating Shield 5 · Fight 6 · "
    "HP 6, then 8 · Keen weapon 6 · Swift weapon 12 · Wand of Fire 12"
)


def panel(company: KeptCompany, user: int, number: int | None = None, news: str = "") -> Card:
    town.require_open(company)
    own = company.heroes_of(user)
    recruit = words.button(company, "recruit", "Recruit a hero", company.members_made)
    if not own:
        purse = roster.first_purse(company, user)
        means = f"A new one starts with {purse} Wealth." if purse else "Purses fill by delving."
        return Card(
            title="TOWN",
            lines=[f"You have no hero in {plain(company.name)}. {means}", _PRICE_LIST],
            colour=words.COLOUR,
            controls=[recruit],
        )
    member = next((member for member in own if member.number == number), own[0])
    others = [
        Option(label=f"{m.name} · purse {m.purse}", value=str(m.number))
        for m in own
        if m is not member
    ]
    return Card(
        title=f"TOWN · {plain(member.name.upper())} · PURSE {member.purse}",
        lines=[*[news, ""] * bool(news), *_sheet(member), _PRICE_LIST],
        colour=words.COLOUR,
        controls=[
            _menu(company, member, "buy", "Buy…", _wares(member)),
            _menu(company, member, "sell", "Sell…", _for_sale(member)),
            _menu(company, member, "town", "Another hero of yours…", others),
            words.button(company, "set_out", "Set out", style="success"),
            recruit,
        ],
    )


def _menu(
    company: KeptCompany, member: Member, verb: str, prompt: str, options: list[Option]
) -> Menu:
    """It carries the purse as drawn, so that a second tap spends nothing."""
    args = [company.number, member.number, member.purse]
    return Menu(verb=verb, args=args, placeholder=prompt, options=options[:25])


def _sheet(member: Member) -> list[str]:
    sheet = outfit.outfitted(member)
    waiting = [item for item in outfit.left_in_town(member) if outfit.is_prized(item)]
    assert sheet.veteran
    targets = [f"{skill.label}\xa0{sheet.target(skill)}+" for skill in Skill]
    held = [*(item.name for item in sheet.veteran.hands), *(kind.label for kind in sheet.hands)]
    packed = [item.name for item in sheet.veteran.floating + sheet.veteran.pack]
    displaced = list(member.build.hands + member.build.pack)
    for kind in sheet.hands + sheet.pack:
        displaced.remove(kind)
    lines = {
        f"{sheet.max_hp}\xa0HP · {sheet.wp}\xa0WP · {' · '.join(targets[:2])}": True,
        " · ".join(targets[2:]): True,
        f"Holds {delve_words.things(held) or 'nothing'}.": True,
        f"Also brings {delve_words.things(packed)}.": packed,
        f"That takes the place of {delve_words.things(k.label for k in displaced)}.": displaced,
        f"⚠️ No room for {delve_words.things(item.name for item in waiting)}. What does not "
        "fit waits in town; in the lobby, My hero can free a hand or some cells.": waiting,
    }
    return [line for line, applies in lines.items() if applies]


def _wares(member: Member) -> list[Option]:
    return [
        Option(label=f"{_label(member, ware)} · {cost}", value=ware, description=_use(member, ware))
        for ware in Ware
        if (cost := town.price(member, ware)) is not None and cost <= member.purse
    ]


def _label(member: Member, ware: Ware) -> str:
    if skill := LESSONS.get(ware):
        target = member.sheet.target(skill)
        return f"{skill.label} {target}+ to {target - 1}+"
    return ware.label


def _use(member: Member, ware: Ware) -> str:
    item = town.goods(ware)
    use = _USES.get(ware) or (_POWERS[item.power] if item and item.power else "")
    buyer = member.model_copy(update={"kept": [*member.kept, item]})
    return f"{use}. ⚠️ No room for it now" if item and item in outfit.left_in_town(buyer) else use


def _for_sale(member: Member) -> list[Option]:
    return [
        Option(label=f"Sell the {i.name} for {i.wealth}", value=str(i.id))
        for i in town.saleable(member)
    ]


def trade(company: KeptCompany, user: int, press: Press) -> Card:
    """Buys, sells or recruits, changing the company."""
    town.require_open(company)
    if press.verb == "recruit":
        if press.number_if_any(1) != company.members_made:
            return panel(company, user, news="The roster has changed, so nobody was recruited.")
        build = roster.recruit(company, [member.build for member in company.members])
        member = roster.enrol(company, user, build)
        news = f"{plain(member.name)} signs on. My hero, in the lobby, changes the name and gear."
        return panel(company, user, member.number, news)
    member = company.member(press.number_if_any(1))
    if member.player != user:
        raise Refusal(f"Only {member.name}'s own player spends that purse.")
    if press.number_if_any(2) != member.purse:
        return panel(company, user, member.number, "The purse has changed, so nothing was traded.")
    picked = press.picked(3)
    if press.verb == "sell" and picked.isdecimal():
        item = town.sell(company, member, int(picked))
        return panel(company, user, member.number, f"Sold: the {item.name}, for {item.wealth}.")
    if picked not in tuple(Ware):
        raise Refusal(
            f"The town sells no such thing. It has {listed(ware.label for ware in Ware)}."
        )
    bought, before = _label(member, Ware(picked)), member.purse
    town.buy(company, member, Ware(picked))
    return panel(company, user, member.number, f"Bought: {bought}, for {before - member.purse}.")
