package liarsdice_test

import (
	"bytes"
	cryptorand "crypto/rand"
	"crypto/sha256"
	"encoding/json"
	"fmt"
	"io"
	"math"
	"math/rand/v2"
	"testing"

	"github.com/stretchr/testify/assert"

	ld "github.com/liarsdice/liarsdice"
)

// These hands come from a separate program, written from the formulas in
// docs/replay.md. They must never change.
func TestTheStreamsArePinned(t *testing.T) {
	keyed := ld.Keyed(countingKey())
	for _, c := range []struct {
		rng   ld.RNG
		throw ld.Throw
		want  string
	}{
		{ld.Seeded(0), throw(1, 0, 5, 6), "[1 3 4 4 4]"},
		{ld.Seeded(1), throw(1, 0, 5, 6), "[2 3 4 5 6]"},
		{ld.Seeded(1), throw(1, 1, 5, 6), "[2 3 5 5 6]"},
		{ld.Seeded(1), throw(2, 0, 4, 6), "[4 5 6 6]"},
		{ld.Seeded(math.MaxUint64), throw(1000, 11, 10, 4), "[2 2 2 2 3 3 4 4 4 4]"},
		{ld.Seeded(42), throw(70000, 3, 10, 2), "[1 1 1 1 2 2 2 2 2 2]"},
		{ld.Seeded(42), throw(math.MaxInt32, 3, 10, 6), "[1 2 3 4 4 5 6 6 6 6]"},
		{ld.Keyed([32]byte{}), throw(1, 0, 5, 6), "[1 3 5 5 6]"},
		{keyed, throw(1, 0, 5, 6), "[1 2 2 3 6]"},
		{keyed, throw(1, 1, 5, 6), "[2 2 3 4 5]"},
		{keyed, throw(2, 0, 4, 6), "[2 3 3 5]"},
		{keyed, throw(1000, 11, 10, 4), "[1 2 2 2 2 3 3 3 4 4]"},
		{keyed, throw(70000, 3, 10, 2), "[1 1 1 1 2 2 2 2 2 2]"},
		{keyed, throw(math.MaxInt32, 3, 10, 6), "[2 2 3 3 3 3 3 4 5 6]"},
	} {
		assert.Equal(t, c.want, must(c.rng.Roll(c.throw)).String(), c.throw)
	}
}

// The dice of a smaller hand are the first dice of a larger one, by the formula in
// docs/replay.md.
func TestEachDieAddsToTheHandBeforeIt(t *testing.T) {
	for seed := range uint64(100) {
		var smaller ld.Hand
		for dice := 1; dice <= 10; dice++ {
			h := must(ld.Seeded(seed).Roll(throw(1, 0, dice, 6)))
			assert.Equal(t, dice, h.Len())
			for face := ld.Face(1); face <= 6; face++ {
				assert.GreaterOrEqual(t, h.Count(face), smaller.Count(face))
			}
			smaller = h
		}
	}
}

// CI also runs this as 32-bit code and as WebAssembly.
func TestASeedGivesTheSameGameEverywhere(t *testing.T) {
	g := must(ld.New(ld.Config{Players: names[:5], Rules: ld.Perudo(), RNG: ld.Seeded(7)}))
	for !g.Over() {
		_ = rand.Int() // the global generator has no part in it
		legal := g.LegalMoves(g.Turn())
		g = must(g.Apply(legal.At(g.Step() * 7 % legal.Len())))
	}
	assert.Equal(t, "7268856a945944907719c4ad146ae75e142043de59a7ad438c07ed2821652ab3", fmt.Sprintf("%x", sha256.Sum256(must(json.Marshal(g.Record())))))
}

func TestTheDiceAreFair(t *testing.T) {
	for _, rng := range []ld.RNG{ld.Seeded(1), ld.Keyed(countingKey())} {
		var counts [6]float64
		for round := 1; round <= 6000; round++ {
			for _, f := range must(rng.Roll(throw(round, 0, 10, 6))).Faces() {
				counts[f-1]++
			}
		}
		chiSquared := 0.0
		for _, n := range counts {
			chiSquared += (n - 10_000) * (n - 10_000) / 10_000
		}
		assert.Less(t, chiSquared, 20.5, "the limit for p = 0.001")
	}
}

func TestANilRNGGivesFreshDice(t *testing.T) {
	c := ld.Config{Players: names, Rules: ld.Rules{MaxPlayers: 12, DicePerPlayer: 10}}
	g := must(ld.New(c))
	assert.False(t, g.Equal(must(ld.New(c))))
	assert.Equal(t, after(g, "resign"), after(g, "resign"), "the key stays for the game")
	resume := func() ld.Game { return after(must(ld.Replay(g.Record(), nil)), "resign") }
	assert.False(t, resume().Equal(resume()))
}

// Dice from a nil RNG are unpredictable only if all 32 bytes of their key come from
// crypto/rand, and no two games get the same ones.
func TestANilRNGIsKeyedWithANewKeyFromCryptoRand(t *testing.T) {
	c := largestTable(1)
	start := must(ld.New(c))
	system := cryptorand.Reader
	defer func() { cryptorand.Reader = system }()

	for name, newGame := range map[string]func(ld.RNG) (ld.Game, error){
		"New":    func(rng ld.RNG) (ld.Game, error) { c.RNG = rng; return ld.New(c) },
		"Replay": func(rng ld.RNG) (ld.Game, error) { return ld.Replay(start.Record(), rng) },
		"Sample": start.View(0).Sample,
	} {
		keys := [][32]byte{sha256.Sum256([]byte(name)), sha256.Sum256([]byte(name + " again"))}
		cryptorand.Reader = io.MultiReader(bytes.NewReader(keys[0][:]), bytes.NewReader(keys[1][:]), system)
		for _, key := range keys {
			want, got := after(must(newGame(ld.Keyed(key))), "resign"), after(must(newGame(nil)), "resign")
			assert.Equal(t, want.Record(), got.Record(), name)
		}
	}
}

func TestATableRebuiltWithItsOldKeyRollsTheHandsThatWereShown(t *testing.T) {
	c := ld.Config{Players: names[:2], RNG: ld.Keyed(countingKey())}
	shown := found(after(must(ld.New(c)), "1 one", "liar").LastRound()).Hands
	c.Players = names[:3]
	assert.Equal(t, shown, must(ld.New(c)).Record().Rounds[0].Hands[:2])
}

func TestRollIsCalledOnceForEachSeatWithDice(t *testing.T) {
	var throws []ld.Throw
	g := must(ld.New(ld.Config{
		Players: names[:3], Rules: ld.Rules{Sides: 4}, First: 2, StartDice: []int{2, 1, 3},
		RNG: ld.RNGFunc(func(t ld.Throw) (ld.Hand, error) {
			throws = append(throws, t)
			return ld.Seeded(1).Roll(t)
		}),
	}))
	g = after(g, "blue: resign", "green: resign")
	assert.Equal(t, 2, found(g.At(1)).RoundNumber())
	assert.Equal(t, []ld.Throw{
		throw(1, 0, 2, 4), throw(1, 1, 1, 4), throw(1, 2, 3, 4),
		throw(2, 0, 2, 4), throw(2, 2, 3, 4),
	}, throws)
}

func TestABadThrowIsAnError(t *testing.T) {
	for _, rng := range []ld.RNG{ld.Seeded(1), ld.Keyed(countingKey()), ld.Scripted([][]ld.Face{{1}})} {
		for _, bad := range []ld.Throw{
			{}, throw(0, 0, 1, 6), throw(math.MinInt, 0, 1, 6), throw(1, -1, 1, 6), throw(1, 12, 1, 6),
			throw(1, 0, 0, 6), throw(1, 0, 11, 6), throw(1, 0, math.MaxInt, 6), throw(1, 0, 1, 1), throw(1, 0, 1, 7),
		} {
			assert.ErrorIs(t, errorOf(rng.Roll(bad)), ld.ErrRollFailed, bad)
		}
	}
}

func TestScripted(t *testing.T) {
	script := [][]ld.Face{{6, 1}, nil, {7}}
	rng := ld.Scripted(script)
	script[0][0] = 2
	assert.Equal(t, hand(1, 6), must(rng.Roll(throw(1, 0, 2, 6))), "the script is copied")
	assert.Equal(t, must(ld.Seeded(0).Roll(throw(2, 1, 5, 6))), must(rng.Roll(throw(2, 1, 5, 6))))
	for bad, want := range map[ld.Throw]string{
		throw(3, 0, 2, 6): "ends with round 1",
		throw(1, 0, 3, 6): "seat 0 needs a hand of 3: a new game can have fewer dice through Config.StartDice",
		throw(1, 0, 1, 6): "seat 0 needs a hand of 1, with faces up to 6",
		throw(1, 0, 2, 5): "faces up to 5",
		throw(1, 1, 1, 6): "seat 1 needs a hand of 1",
		throw(1, 2, 1, 6): "no die shows 7",
		throw(1, 3, 1, 6): "no hand for seat 3",
	} {
		_, err := rng.Roll(bad)
		assert.Equal(t, ld.ErrRollFailed, codeOf(err))
		assert.ErrorContains(t, err, want)
	}
	_, err := ld.Scripted(nil, script).Roll(throw(2, 0, 3, 6))
	assert.EqualError(t, err, "the script for seat 0 needs a hand of 3, with faces up to 6", "StartDice is no help after round 1")
}
