package liarsdice_test

import (
	"errors"
	"reflect"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	ld "github.com/liarsdice/liarsdice"
)

func TestABidHoldsAtOrBelowTheCount(t *testing.T) {
	for text, loser := range map[string]ld.Seat{"2 fours": 1, "3 fours": 1, "4 fours": 0} {
		assert.Equal(t, loser, found(after(twoHands(), text, "liar").LastRound()).Loser, text)
	}
}

func TestTheLoserOpensInEveryView(t *testing.T) {
	g := after(dealt(ld.Rules{}, "12246 24456 11335"), "15 sixes", "liar")
	assert.Equal(t, []int{4, 5, 5}, diceOf(g))
	assert.Equal(t, ld.Seat(0), g.Turn())
	for seat := ld.NoSeat; seat < 3; seat++ {
		assert.Equal(t, ld.Seat(0), g.View(seat).Turn)
	}
}

func TestLeavingOnTurnStartsANewRoundAtTheNextSeat(t *testing.T) {
	g := after(dealt(ld.Rules{}, "12246 24456 11335"), "2 twos", "blue: resign")
	assert.Equal(t, ld.Seat(2), g.Turn())
	assert.Equal(t, 2, g.RoundNumber())
	assert.Empty(t, g.View(2).Bids)
	assert.Equal(t, 3, found(g.LastRound()).Count)
}

func TestOpenerRules(t *testing.T) {
	for rule, want := range map[ld.OpenerRule]ld.Seat{ld.LoserOpens: 2, ld.WinnerOpens: 3, ld.RotateOpens: 1, ld.AfterChallengerOpens: 4} {
		g := after(dealt(ld.Rules{Opener: rule}, "11 22 33 44 55"), "1 one", "1 two", "1 six", "liar")
		assert.Equal(t, want, g.Turn(), rule)
	}
}

func TestWildsCountOnceTowardsEveryFace(t *testing.T) {
	g := dealt(ld.Rules{Wild: 2}, "12246 24456")
	assert.Equal(t, 3, found(after(g, "1 two", "liar").LastRound()).Count)
	r := found(after(g, "1 four", "liar").LastRound())
	assert.Equal(t, 6, r.Count)
	for f := ld.Face(-1); f <= 7; f++ {
		assert.Equal(t, f == 2 || f == 4, r.Counts(f), f)
		assert.False(t, found(after(g, "resign").LastRound()).Counts(f), "nothing counts with no bid")
	}
	assert.False(t, found(after(twoHands(), "1 four", "liar").LastRound()).Counts(0))
}

func TestWildUntilBidSwitchesWildsOffForOneRound(t *testing.T) {
	g := after(dealt(ld.Rules{Wild: 1, WildUntilBid: true}, "114 144"), "1 four")
	assert.Equal(t, 6, found(after(g, "liar").LastRound()).Count)

	g = after(g, "2 ones", "4 fours")
	assert.Zero(t, g.View(0).Wild)
	holds, _ := g.View(0).Chance(bid(4, 4))
	assert.InDelta(t, 1.0/216, holds, 1e-12, "blue needs three real fours")

	g = after(g, "liar")
	shown := found(g.LastRound())
	assert.Equal(t, 3, shown.Count)
	assert.False(t, shown.Counts(1))
	assert.Equal(t, ld.Face(1), g.View(0).Wild)
}

func TestARightCalzaRegainsADieUpToFive(t *testing.T) {
	g := after(dealt(ld.Perudo(), "22346 2445 33556"), "3 twos")
	assert.Equal(t, []int{5, 5, 5}, diceOf(after(g, "blue: calza")))
	outOfTurn := after(g, "green: calza")
	assert.Equal(t, []int{5, 4, 5}, diceOf(outOfTurn), "at five dice it gains nothing")
	assert.Equal(t, ld.Seat(2), outOfTurn.Turn())
	refused(t, g, "red: calza", ld.ErrSpotOnBarred)
	refused(t, after(dealt(ld.Perudo(), "22 24"), "3 twos"), "calza", ld.ErrSpotOnBarred)
}

func TestRegainOneIsOnTurnInAnyRound(t *testing.T) {
	rules := ld.Rules{SpotOn: ld.RegainOne, Palifico: ld.FaceLocked}
	assert.Equal(t, []int{2, 3}, diceOf(after(dealt(rules, "22 24"), "3 twos", "spot on")))
	palifico := after(dealt(rules, "23 345 456", "1 113 333"), "5 twos", "liar", "4 threes")
	refused(t, palifico, "green: spot on", ld.ErrNotYourTurn)
	assert.Equal(t, []int{1, 4, 3}, diceOf(after(palifico, "spot on")))
}

func TestAWrongCalzaCostsADieAndOpens(t *testing.T) {
	start := dealt(ld.Perudo(), "22346 2445 33556")
	for when, g := range map[string]ld.Game{
		"on turn":     after(start, "3 twos", "4 twos", "calza"),
		"out of turn": after(start, "4 twos", "green: calza"),
	} {
		assert.Equal(t, []int{5, 4, 4}, diceOf(g), when)
		assert.Equal(t, ld.Seat(2), g.Turn(), when)
	}
}

func TestARightOthersLoseCanPutSeveralOutAndWin(t *testing.T) {
	rules := ld.Rules{SpotOn: ld.OthersLose}
	assert.Equal(t, []int{0, 1, 0, 1}, diceOf(after(dealt(rules, "2 2 3 45"), "2 twos", "spot on")))
	g := after(dealt(rules, "2 2 3 4"), "2 twos")
	assert.Equal(t, ld.Seat(1), after(g, "spot on").Winner())
	refused(t, g, "green: spot on", ld.ErrNotYourTurn)
}

func TestPalificoLocksTheFaceAndHasNoWilds(t *testing.T) {
	rules := ld.Perudo()
	rules.Opener = ld.WinnerOpens
	g := after(dealt(rules, "23 345 456", "1 113 333"), "5 twos", "liar")
	require.True(t, g.View(0).Palifico)
	assert.Equal(t, ld.Seat(0), g.Turn())
	assert.Equal(t, bid(1, 1), found(g.MinBid()))
	assert.Equal(t, "1 to 7 ones, 1 to 7 twos, 1 to 7 threes, 1 to 7 fours, 1 to 7 fives, 1 to 7 sixes", ranges(g))
	g = after(g, "5 threes")
	assert.Equal(t, "6 to 7 threes", ranges(g))
	refused(t, g, "6 fours", ld.ErrFaceBarred)
	refused(t, g, "calza", ld.ErrSpotOnBarred)
	assert.Equal(t, 4, found(after(g, "liar").LastRound()).Count)
}

func TestPalificoComesOnceForEachPlayer(t *testing.T) {
	g := dealt(ld.Perudo(), "22 222 222", "2 222 222", "2 22 222", "22 22 222", "2 22 222")
	g = after(g, "1 six", "liar", "1 two", "liar") // red's palifico, which blue loses
	g = after(g, "6 twos", "red: calza")           // red is back at two dice
	g = after(g, "1 six", "liar")
	assert.Equal(t, []int{1, 2, 3}, diceOf(g))
	assert.False(t, g.View(0).Palifico)
	assert.True(t, after(g, "1 two", "liar").View(0).Palifico, "blue has not had one")
}

func TestPalificoWithTwo(t *testing.T) {
	redDropsToOneDie := func(rules string) ld.Game {
		return after(dealt(must(ld.ParseRules(rules)), "15 25", "1 44", "1 4"), "4 fives", "liar")
	}
	assert.False(t, redDropsToOneDie("perudo").View(0).Palifico)

	g := redDropsToOneDie("perudo palificoWithTwo=true opener=winner")
	assert.True(t, g.View(0).Palifico)
	assert.Equal(t, ld.Seat(0), g.Turn())
	refused(t, after(g, "1 four"), "2 fives", ld.ErrFaceBarred)
	assert.Equal(t, 2, found(after(g, "3 fours", "liar").LastRound()).Count, "red's one is not wild")

	g = after(g, "2 fours", "liar")
	assert.True(t, g.View(0).Palifico, "now it is blue's")
	assert.Equal(t, ld.Seat(1), g.Turn())
}

func TestAChallengerWhoDropsToOneDieOpensPalificoWithTwo(t *testing.T) {
	g := after(dealt(must(ld.ParseRules("perudo palificoWithTwo=true")), "15 25"), "2 fives", "liar")
	assert.Equal(t, []int{2, 1}, diceOf(g))
	assert.Equal(t, ld.Seat(1), g.Turn())
	v := g.View(1)
	assert.True(t, v.Palifico)
	assert.True(t, must(v.Sample(nil)).View(1).Palifico)

	v.Rules.PalificoWithTwo = false
	assert.ErrorContains(t, errorOf(v.Sample(nil)), "View.Palifico needs more than two seats with dice, or Rules.PalificoWithTwo")
}

func TestAFailingRNGRefusesTheMove(t *testing.T) {
	boom := errors.New("boom")
	for name, roll := range map[string]ld.RNGFunc{
		"error":         func(ld.Throw) (ld.Hand, error) { return hand(1, 1), boom },
		"no dice":       func(ld.Throw) (ld.Hand, error) { return ld.Hand{}, nil },
		"too many dice": func(ld.Throw) (ld.Hand, error) { return hand(1, 1, 1), nil },
		"high face":     func(t ld.Throw) (ld.Hand, error) { return hand([]ld.Face{5, 1}[:t.Dice]...), nil },
		"nil":           nil,
	} {
		c := ld.Config{Players: names[:3], Rules: ld.Rules{DicePerPlayer: 2, Sides: 4}, RNG: roll}
		none, err := ld.New(c)
		assert.Equal(t, ld.ErrRollFailed, codeOf(err), name)
		assert.Equal(t, name == "error", errors.Is(err, boom), name)
		assert.Zero(t, none)

		c.RNG = ld.RNGFunc(func(t ld.Throw) (ld.Hand, error) {
			if t.Round == 1 {
				return hand(1, 1), nil
			}
			return roll.Roll(t)
		})
		g := must(ld.New(c))
		same, holds := try(after(g, "1 one"), "liar")
		assert.Equal(t, ld.ErrRollFailed, codeOf(holds), name)
		assert.True(t, same.Equal(after(g, "1 one")))
		_, fails := try(after(g, "1 two"), "liar")
		assert.EqualError(t, fails, holds.Error(), "the error must not tell who would have lost")
	}
}

// Red has one die, so round 2 starts its rolls with red or with blue, depending on who lost.
func TestAFailedRollDoesNotTellWhoWouldBeOut(t *testing.T) {
	start := must(ld.Replay(dealt(ld.Rules{}, "1 22 33").Record(), ld.RNGFunc(nil)))
	_, redLoses := try(after(start, "1 six"), "liar")
	_, blueLoses := try(after(start, "1 one"), "liar")
	require.ErrorIs(t, redLoses, ld.ErrRollFailed)
	assert.EqualError(t, blueLoses, redLoses.Error())
}

// The compiler keeps a struct in registers only if it has at most four words, and
// neither it nor a struct in it has over four fields or a real array.
func TestARoundFitsInRegisters(t *testing.T) {
	var check func(reflect.Type)
	check = func(typ reflect.Type) {
		switch typ.Kind() {
		case reflect.Array:
			assert.LessOrEqual(t, typ.Len(), 1, typ)
		case reflect.Struct:
			assert.LessOrEqual(t, int(typ.Size()), 4*8, typ)
			assert.LessOrEqual(t, typ.NumField(), 4, typ)
			for i := range typ.NumField() {
				check(typ.Field(i).Type)
			}
		}
	}
	check(reflect.TypeFor[ld.Game]())
	check(reflect.TypeFor[ld.MoveList]())
}
