package liarsdice

import (
	"slices"
	"unicode/utf8"
)

// Config describes a game for [New]. Only Players is needed.
type Config struct {
	Players   []string // distinct names in seat order, each 1 to 256 bytes of UTF-8
	Rules     Rules    // zero for the classic game
	RNG       RNG      // nil for unpredictable dice, from a fresh key
	First     Seat     // who opens round 1
	StartDice []int    // by seat, each 1 to DicePerPlayer; nil for DicePerPlayer each
}

// firstRound checks the config and deals round 1.
func (c *Config) firstRound() (round, error) {
	c.Rules = c.Rules.filled()
	if err := c.check(); err != nil {
		return round{}, err
	}
	t := &table{slices.Clone(c.Players), c.Rules, orFreshKey(c.RNG)}
	d := &deal{table: t, number: 1}
	for seat := range Seat(len(c.Players)) {
		dice := c.Rules.DicePerPlayer
		if c.StartDice != nil {
			dice = c.StartDice[seat]
		}
		d.dice = d.dice.plus(seat, dice)
	}
	return d.roll(c.First)
}

func (c *Config) check() error {
	if err := c.Rules.check(); err != nil {
		return err
	}
	seats := len(c.Players)
	if seats < minSeats || seats > c.Rules.MaxPlayers {
		return ErrInvalidConfig.errorf("the number of Players is %d: it must be from %d to %d (Rules.MaxPlayers)", seats, minSeats, c.Rules.MaxPlayers)
	}
	for i, name := range c.Players {
		switch {
		case name == "" || len(name) > maxNameBytes:
			return ErrInvalidConfig.errorf("Players[%d] has %d bytes: a name needs 1 to %d", i, len(name), maxNameBytes)
		case !utf8.ValidString(name):
			return ErrInvalidConfig.errorf("Players[%d] is %.32q: a name must be valid UTF-8", i, name)
		case slices.Contains(c.Players[:i], name):
			return ErrInvalidConfig.errorf("Players has %.32q twice: names must differ", name)
		}
	}
	if c.StartDice != nil && len(c.StartDice) != seats {
		return ErrInvalidConfig.errorf("StartDice has length %d: it needs one number for each of the %d players", len(c.StartDice), seats)
	}
	for i, dice := range c.StartDice {
		if dice < 1 || dice > c.Rules.DicePerPlayer {
			return ErrInvalidConfig.errorf("StartDice[%d] is %d: a player starts with 1 to %d dice", i, dice, c.Rules.DicePerPlayer)
		}
	}
	return checkRange("First", int(c.First), 0, seats-1)
}
