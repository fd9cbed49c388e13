"""Warhammer Quest: a co-operative campaign of five quests."""
