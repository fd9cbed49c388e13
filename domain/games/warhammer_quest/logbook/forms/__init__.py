"""The forms of a logbook. Each lays out its fields, and reads what was typed into them."""
