"""What players call things that the books call something else."""

ALIKE = """
armour, armor
favour, favor
centre, center
xp, exp, experience
hp, hit points, health
wp, willpower
ld, leadership
ws, weapon skill
bs, ballistic skill
tn, target number
gc, gold crowns
out of action, ooa
melee, close combat, hand to hand, cc
combat, fight, melee
large, big
small, little
shoot, shot, ranged, missile
sight, line of sight, los
set up, setup
deploy, deployment
win, winner, victory
die, dead, death, dying, 0 hp
kill, slay, slain
maximum, max, maxima, cap
probability, odds, chance
price, cost
table, chart
pack, backpack, inventory
search, scavenge
carry, carrier
hero, character
double, triple, matching
model, figure, miniature, mini, warrior, guy
creature, monster
friend, own guys, own models, own men, own side
enemy, opponent, foe
friend, friendly, ally, teammate
army, force, warband, gang, team
mount, rider, horse, cavalry
reroll, re roll
henchman, henchmen
"""
"""Each line's words may stand for one another."""

MEANT = """
crit: critical
fumble, botch: critical failure
flee, run away, retreat, escape, withdraw: break off, flee, rout
disengage, leave combat, leave melee, fall back: parting blow, walk away, leaving
bottle, bottle test, break test: rout
morale: rout
surrender, give up, resign, forfeit, quit: concede, leaves
level up, level, levelling: advance
stat, statline: characteristic, profile
post game, after the game, after the battle, aftermath: post battle
boss: master
loot, reward: loot, reward, treasure
buy, shop, store, shopping: purchase, town
whats in, whats inside: contents, loot
hp, hit points, health: wound, hit
hit: attack
get home, return, come home: homecoming
money: wealth, gc, gold
thirsty: thirst
hungry, starve, starving, food: hunger, ration
tired, exhausted, exhaustion: fatigue
sleep: rest
dark, darkness, no light: darkness, without light
heal, cure, hp back, restore: heal, recover, regain, restore
get rid of, get out of, remove: ends, free, remove
make, brew, create: craft, recipe, build
light a, ignite, relight: kindle
switch, change: swap
weight, encumbrance, capacity, backpack, inventory: carrying
score, points, vp: favour, wealth, score
goes first, go first, turn order, who starts: initiative, roll off, first turn
attack first: strike first
dual wield: two hand weapons, two weapons
disagree, argue, argument, cant agree, cannot agree, dont agree: dispute
how big, how large: size
into melee: engaged target
fighter: gladiator, figure
afk, timeout, time out, too slow: deadline
mercenary, merc: hired sword
warpstone: wyrdstone
ammo: ammunition
grenade: bomb, firebomb
template, explosion, aoe: blast
flank, from behind, rear: backstab
prone: knocked down
speed, movement: move
terror, scared: fear
tie: draw
"""
"""The words before the colon may stand for those after it."""

GAMES = {
    "hunt": "th, delve, dungeon, dungeon crawl, company",
    "chest": "lc",
    "house": "oh, this old house, old house",
    "haunted": "hg",
    "ruinquest": "rq, runequest, glorantha, dragon pass",
    "pit": "pf, gpf, grot, grots, pit fight",
    "arena": "gladiator, gladiators",
    "freeform": "ff",
}
"""Everyday names for the `game` option, beyond keys and the words of titles."""
