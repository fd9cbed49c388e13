"""What befalls a hero: wounds, defeat, conditions, and the state of their action cards."""

from msgspec.structs import replace

from domain.games.warhammer_quest.content.effects import ActionKind, Zone
from domain.games.warhammer_quest.content.schema import Pack
from domain.games.warhammer_quest.events.base import Fact, because, hero_name, noting, with_action, with_hero
from domain.games.warhammer_quest.state import State
from domain.kernel.bags import minus, plus
from domain.kernel.words import count


def action_name(state: State, pack: Pack, seat: int, kind: ActionKind) -> str:
    return f"{pack.name_of(state.heroes[seat].action(kind).card)} ({kind})"


class HeroWounded(Fact, frozen=True):
    seat: int
    amount: int
    cause: str | None = None

    def evolve(self, state: State) -> State:
        hero = state.heroes[self.seat]
        return noting(with_hero(state, self.seat, wounds=hero.wounds + self.amount), "wounded", hero.card, self.amount)

    def sentence(self, state: State, pack: Pack) -> str:
        return f"{hero_name(state, pack, self.seat)} suffers {count(self.amount, 'wound')}{because(pack, self.cause)}"


class HeroHealed(Fact, frozen=True):
    seat: int
    amount: int
    cause: str | None = None

    def evolve(self, state: State) -> State:
        hero = state.heroes[self.seat]
        return noting(with_hero(state, self.seat, wounds=hero.wounds - self.amount), "healed", hero.card, self.amount)

    def sentence(self, state: State, pack: Pack) -> str:
        return f"{hero_name(state, pack, self.seat)} recovers {count(self.amount, 'wound')}{because(pack, self.cause)}"


class HeroDefeated(Fact, frozen=True):
    """Their excess wounds and their conditions go, and their enemies move to the shadows."""

    seat: int

    def evolve(self, state: State) -> State:
        hero = state.heroes[self.seat]
        enemies = [replace(e, zone=Zone.SHADOWS, hero=None) if e.hero == self.seat else e for e in state.enemies]
        state = with_hero(state, self.seat, defeated=True, wounds=hero.health, conditions=())
        return noting(replace(state, enemies=tuple(enemies)), "defeated", hero.card)

    def sentence(self, state: State, pack: Pack) -> str:
        enemies = ", and their enemies slip into the shadows" if state.engaged(self.seat) else ""
        return f"{hero_name(state, pack, self.seat)} is defeated{enemies}."


class HeroRevived(Fact, frozen=True):
    seat: int
    amount: int
    cause: str | None = None

    def evolve(self, state: State) -> State:
        hero = state.heroes[self.seat]
        state = with_hero(state, self.seat, defeated=False, wounds=hero.wounds - self.amount)
        return noting(state, "healed", hero.card, self.amount)

    def sentence(self, state: State, pack: Pack) -> str:
        name = hero_name(state, pack, self.seat)
        return f"{name} is revived, and recovers {count(self.amount, 'wound')}{because(pack, self.cause)}"


class ConditionGained(Fact, frozen=True):
    seat: int
    card: str
    cause: str | None = None

    def evolve(self, state: State) -> State:
        return with_hero(state, self.seat, conditions=plus(state.heroes[self.seat].conditions, self.card))

    def sentence(self, state: State, pack: Pack) -> str:
        return f"{hero_name(state, pack, self.seat)} is now {pack.name_of(self.card)}{because(pack, self.cause)}"


class ConditionDiscarded(Fact, frozen=True):
    seat: int
    card: str

    def evolve(self, state: State) -> State:
        return with_hero(state, self.seat, conditions=minus(state.heroes[self.seat].conditions, self.card))

    def sentence(self, state: State, pack: Pack) -> str:
        return f"{hero_name(state, pack, self.seat)} is no longer {pack.name_of(self.card)}."


class TokensChanged(Fact, frozen=True):
    seat: int
    kind: ActionKind
    amount: int

    def evolve(self, state: State) -> State:
        hero = state.heroes[self.seat]
        state = with_action(state, self.seat, self.kind, tokens=hero.action(self.kind).tokens + self.amount)
        return noting(state, "tokens", hero.card, self.amount)

    def sentence(self, state: State, pack: Pack) -> str:
        tokens, card = count(abs(self.amount), "success token"), action_name(state, pack, self.seat, self.kind)
        change = f"places {tokens} on" if self.amount > 0 else f"loses {tokens} from"
        return f"{hero_name(state, pack, self.seat)} {change} {card}."


class ActionExhausted(Fact, frozen=True):
    seat: int
    kind: ActionKind

    def evolve(self, state: State) -> State:
        return with_action(state, self.seat, self.kind, exhausted=True)

    def sentence(self, state: State, pack: Pack) -> str:
        return f"{hero_name(state, pack, self.seat)} exhausts {action_name(state, pack, self.seat, self.kind)}."


class ActionReadied(Fact, frozen=True):
    seat: int
    kind: ActionKind

    def evolve(self, state: State) -> State:
        return with_action(state, self.seat, self.kind, exhausted=False)

    def sentence(self, state: State, pack: Pack) -> str:
        return f"{hero_name(state, pack, self.seat)} readies {action_name(state, pack, self.seat, self.kind)}."


class HeroPrepared(Fact, frozen=True):
    seat: int

    def evolve(self, state: State) -> State:
        actions = [replace(action, exhausted=False) for action in state.heroes[self.seat].actions]
        return with_hero(state, self.seat, actions=tuple(actions))

    def sentence(self, state: State, pack: Pack) -> str:
        return f"{hero_name(state, pack, self.seat)} readies all four actions."


class ActionUpgraded(Fact, frozen=True):
    seat: int
    kind: ActionKind
    card: str

    def evolve(self, state: State) -> State:
        return with_action(state, self.seat, self.kind, card=self.card, advanced=True)

    def sentence(self, state: State, pack: Pack) -> str:
        return f"{hero_name(state, pack, self.seat)} learns {pack.name_of(self.card)}, an advanced {self.kind} action."


class CapacityChanged(Fact, frozen=True):
    seat: int
    capacity: int

    def evolve(self, state: State) -> State:
        return with_hero(state, self.seat, capacity=self.capacity)

    def sentence(self, state: State, pack: Pack) -> str:
        return f"{hero_name(state, pack, self.seat)} can now equip {count(self.capacity, 'gear card')}."
