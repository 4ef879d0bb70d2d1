package liarsdice

import (
	"crypto/rand"
	"crypto/sha256"
	"encoding/binary"
	"math/bits"
	"slices"
)

// A Throw asks for one seat's dice in one round.
type Throw struct {
	Round int  `json:"round"` // counts from 1
	Seat  Seat `json:"seat"`
	Dice  int  `json:"dice"`  // 1 to 10
	Sides int  `json:"sides"` // 2 to 6
}

// An RNG is one game's dice. It answers the question "what does this seat roll in
// this round?", and keeps no position as a stream of random numbers would. So
// branching a game, or reloading it with the same RNG, does not change the dice to
// come. A second game with the same RNG rolls the same hands.
//
// When a round is dealt, Roll is called in seat order, once for each seat that needs
// a hand. It should give the same hand for the same Throw, and be safe for
// concurrent use. If it returns an error, or a hand that does not fit the Throw,
// the move is refused with [ErrRollFailed].
type RNG interface {
	Roll(Throw) (Hand, error)
}

// RNGFunc turns a function into an [RNG]. The function may draw from a stream such
// as math/rand, and the game's [Record] will still replay. But the game is then not
// safe for concurrent use, and making the same challenge twice from one Game rolls
// different dice.
type RNGFunc func(Throw) (Hand, error)

// Roll returns f(t), or an error if f is nil.
func (f RNGFunc) Roll(t Throw) (Hand, error) {
	if f == nil {
		return Hand{}, ErrRollFailed.errorf("the RNGFunc is nil")
	}
	return f(t)
}

// Seeded returns fast dice for tests and simulations. A seed gives the same
// hands on every platform and in every release. A player can work out the seed
// from the dice, so use [Keyed] where anything is at stake.
func Seeded(seed uint64) RNG {
	state := mix(seed + gamma)
	return seeded{&state}
}

// seeded keeps its state behind a pointer, so that fmt prints only an address.
type seeded struct{ state *uint64 }

func (s seeded) Roll(t Throw) (Hand, error) {
	if !t.valid() {
		return Hand{}, t.invalidError()
	}
	return t.hand(mix(*s.state + (256*uint64(t.Round)+uint64(t.Seat))*gamma)), nil
}

// gamma and mix are the increment and the output function of SplitMix64.
const gamma = 0x9e3779b97f4a7c15

func mix(x uint64) uint64 {
	x = (x ^ x>>30) * 0xbf58476d1ce4e5b9
	x = (x ^ x>>27) * 0x94d049bb133111eb
	return x ^ x>>31
}

// Keyed returns dice that nobody can predict without the key. A key gives the
// same hands on every platform and in every release, so take a new one from
// crypto/rand for each game. Publish its SHA-256 before the game and the key
// after it, and the players can check the dice with [Record.Verify].
//
// Neither fmt, slog nor an encoder shows the key. A tool that dumps unexported
// fields can: testify's assert.Equal prints it when two games differ.
func Keyed(key [32]byte) RNG {
	secret := string(key[:])
	return keyed{&secret}
}

// keyed keeps its key behind a pointer to a string, so that fmt prints only an
// address. A pointer to an array would not do, since fmt follows it. Nor would a
// String method, since fmt does not call one on an unexported field.
type keyed struct{ key *string }

func (k keyed) Roll(t Throw) (Hand, error) {
	if !t.valid() {
		return Hand{}, t.invalidError()
	}
	msg := append(make([]byte, 0, sha256.BlockSize), "liarsdice"...)
	msg = append(msg, *k.key...)
	msg = binary.BigEndian.AppendUint64(msg, uint64(t.Round))
	sum := sha256.Sum256(append(msg, byte(t.Seat)))
	return t.hand(binary.BigEndian.Uint64(sum[:])), nil
}

// orFreshKey returns rng, or unpredictable dice if it is nil.
func orFreshKey(rng RNG) RNG {
	if rng != nil {
		return rng
	}
	var key [32]byte
	_, _ = rand.Read(key[:]) // documented never to return an error
	return Keyed(key)
}

// Scripted returns dice for tests, which roll the given hands. Each argument is one
// round's hands by seat, with nil for a seat that is out. Each hand must have all of
// the seat's dice. To start a new game with short hands, set [Config.StartDice]. In
// [View.Sample], each seat has as many dice as the view says.
//
// The first argument is always round 1, even in [Replay]. To script the round after
// a record's last, put a nil before it for each recorded round.
//
// Ending a round rolls the next, so Scripted rolls one round beyond its script,
// from Seeded(0). Asking for any later round is an error.
func Scripted(rounds ...[][]Face) RNG {
	script := make([][][]Face, len(rounds))
	for i, hands := range rounds {
		for _, faces := range hands {
			script[i] = append(script[i], slices.Clone(faces))
		}
	}
	return &scripted{script}
}

type scripted struct{ rounds [][][]Face }

func (s *scripted) Roll(t Throw) (Hand, error) {
	switch {
	case !t.valid():
		return Hand{}, t.invalidError()
	case t.Round > len(s.rounds)+1:
		return Hand{}, ErrRollFailed.errorf("the script ends with round %d", len(s.rounds))
	case t.Round > len(s.rounds):
		return Seeded(0).Roll(t)
	case int(t.Seat) >= len(s.rounds[t.Round-1]):
		return Hand{}, ErrRollFailed.errorf("the script has no hand for seat %d", t.Seat)
	}
	hand, err := NewHand(s.rounds[t.Round-1][t.Seat]...)
	switch {
	case err != nil:
		return Hand{}, ErrRollFailed.errorf("the script for seat %d: %w", t.Seat, err)
	case t.Round == 1 && hand.Len() < t.Dice:
		return Hand{}, ErrRollFailed.errorf("the script for seat %d needs a hand of %d: a new game can have fewer dice through Config.StartDice, but a sample has as many as its View", t.Seat, t.Dice)
	case !t.canGive(hand):
		return Hand{}, ErrRollFailed.errorf("the script for seat %d needs a hand of %d, with faces up to %d", t.Seat, t.Dice, t.Sides)
	}
	return hand, nil
}

// valid reports whether some game could make the throw.
func (t Throw) valid() bool {
	return t.Round >= 1 && 0 <= t.Seat && t.Seat < maxSeats &&
		1 <= t.Dice && t.Dice <= maxHand && minSides <= t.Sides && t.Sides <= maxSides
}

func (t Throw) invalidError() error { return ErrRollFailed.errorf("no game has the throw %+v", t) }

// canGive reports whether h has the right number of dice, and faces that they can
// show.
func (t Throw) canGive(h Hand) bool { return h.Len() == t.Dice && h.fits(t.Sides) }

// hand turns the random word x into dice. It reads x as a fraction, and multiplies
// it by Sides for each die: the whole part picks the face, and the rest is kept for
// the next die. With six sides, 0.3 gives 1.8 (a two), and 0.8 gives 4.8 (a five).
func (t Throw) hand(x uint64) Hand {
	var h Hand
	addDie := func() Hand {
		var digit uint64
		digit, x = bits.Mul64(x, uint64(t.Sides))
		h = h.plus(Face(digit + 1))
		return h
	}
	// For the usual hands, rolling five dice and keeping the first few is faster
	// than a loop whose length the CPU cannot predict.
	growing := [...]Hand{addDie(), addDie(), addDie(), addDie(), addDie()}
	if t.Dice <= len(growing) {
		return growing[t.Dice-1]
	}
	for range t.Dice - len(growing) {
		addDie()
	}
	return h
}
