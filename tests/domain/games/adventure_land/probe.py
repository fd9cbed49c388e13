"""Where Adventure Land keeps its secrets."""

from msgspec.structs import replace

from tests.support.probe import Probe


def knows_the_hideout(state, seat):
    return state.hideout_open or (seat is not None and state.players[seat].has_looked)


class LandProbe(Probe):
    def secrets(self, state, pack, seat):
        hands = [{*player.swords, *player.herbs} for player in state.players]
        hidden = set().union(*hands) - set(state.spent) - (hands[seat] if seat is not None else set())
        if state.hideout and not knows_the_hideout(state, seat):
            yield from (f'"hideout":"{state.hideout}"', f"it is {state.hideout}")
        yield from (word for card in hidden for word in (card, pack.name_of(card)))

    def disguise(self, state, pack, seat, rng):
        players, stocks = list(state.players), {}
        others = [number for number in range(len(players)) if number != seat]
        for kind in ("swords", "herbs"):
            unseen = sorted([*getattr(state, kind), *(card for n in others for card in getattr(players[n], kind))])
            if any(getattr(players[n], kind) for n in others):
                rng.shuffle(unseen)
            for n in others:
                players[n] = replace(
                    players[n], **{kind: tuple(sorted(unseen.pop() for _ in getattr(players[n], kind)))}
                )
            stocks[kind] = tuple(sorted(unseen))
        is_secret = state.hideout and not knows_the_hideout(state, seat)
        hideout = rng.choice(state.deck) if is_secret else state.hideout
        return replace(state, players=tuple(players), hideout=hideout, **stocks)


PROBE = LandProbe()
