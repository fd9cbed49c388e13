"""The teller of a played game."""

from domain.games.warhammer_quest.content.schema import Pack
from domain.games.warhammer_quest.state import State
from domain.games.warhammer_quest.telling import situation
from domain.kernel.telling.teller import Aim, Ending, Teller
from domain.kernel.telling.voice import Voice


class QuestTeller(Teller[State, Pack]):
    def aim(self, known: State, pack: Pack, voice: Voice[State]) -> Aim:
        return situation.aim(known, pack)

    def standing(self, known: State, pack: Pack, voice: Voice[State]) -> str:
        return situation.standing(known, pack, voice)

    def ending(self, known: State, pack: Pack, voice: Voice[State], winners: tuple[int, ...]) -> Ending:
        return situation.ending(known, pack)
